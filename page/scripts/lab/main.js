// The tabs of the lab.

import { byId } from "#dom";
import { recall, remember } from "#lab/address";
import { showCompare } from "#lab/compare";
import { dropStrangers, showForm } from "#lab/form";
import { dismiss, remark } from "#lab/messages";
import { showOwnGame } from "#lab/own-game";
import { openFile, showPlay } from "#lab/play";
import { drawChart } from "#lab/progress";
import {} from "#lab/train";

const TABS = new Map(Object.entries({ train: showForm, play: showPlay, compare: showCompare, game: showOwnGame }));

/**
 * @param {string} name
 * @returns {Promise<unknown> | undefined}
 */
function openTab(name) {
  dismiss();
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
  openFile(file);
});
// Only a link that is followed changes the fragment in this way.
addEventListener("hashchange", () => location.reload());

drawChart();
byId("waiting", HTMLElement).hidden = true;
const linked = recall("tab") ?? "";
const passedOver = await dropStrangers();
await openTab(TABS.has(linked) ? linked : "train");
if (passedOver) remark(passedOver);
performance.mark("usable");
