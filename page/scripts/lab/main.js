// The tabs of the lab.

import { byId } from "#dom";
import { recall, remember } from "#lab/address";
import { showCompare } from "#lab/compare";
import { showForm } from "#lab/form";
import { showOwnGame } from "#lab/own-game";
import { playModel, showPlay } from "#lab/play";
import { drawChart } from "#lab/progress";
import {} from "#lab/train";

const TABS = new Map(Object.entries({ train: showForm, play: showPlay, compare: showCompare, game: showOwnGame }));

/**
 * @param {string} name
 * @returns {Promise<unknown> | undefined}
 */
function openTab(name) {
  for (const other of TABS.keys()) {
    byId(`tab-${other}`, HTMLElement).ariaCurrent = other === name ? "page" : null;
    byId(`panel-${other}`, HTMLElement).hidden = other !== name;
  }
  return TABS.get(name)?.();
}

for (const name of TABS.keys()) {
  byId(`tab-${name}`, HTMLElement).addEventListener("click", () => {
    remember("tab", ...(name === "train" ? [] : [name]));
    openTab(name);
  });
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  byId("tab-play", HTMLElement).click();
  playModel(file);
});
// Only a link that is followed changes the fragment in this way.
addEventListener("hashchange", () => location.reload());

drawChart();
byId("waiting", HTMLElement).hidden = true;
const linked = recall("tab") ?? "";
await openTab(TABS.has(linked) ? linked : "train");
performance.mark("usable");
