// The lab's one message. It lies over the foot of the window, so it is always in view and moves nothing.

import { byId, fill, onClick } from "#dom";
import { prose } from "#lab/widgets";

/** The job whose message is shown. */
let owner = "";

/**
 * @param {string} job
 * @param {string} text If it begins with the key of a setting and a colon, that field is marked.
 * @param {Element | null} field The one at fault.
 * @returns {void}
 */
export function complain(job, text, field = null) {
  dismiss();
  owner = job;
  const [, key, rest] = /^(\w+): (.*)$/s.exec(text) ?? [];
  const setting = key ? document.getElementById(`set-${key}`) ?? document.getElementById(`train-${key}`) : null;
  fill("problem", ...prose(!setting ? text : rest.includes(`\`${key}\``) ? rest : `\`${key}\`: ${rest}`));
  byId("message", HTMLElement).hidden = false;
  const marked = setting ?? field;
  marked?.setAttribute("aria-invalid", "true");
  marked?.closest("details")?.setAttribute("open", "");
}

/**
 * Says something beside any complaint that is shown.
 * @param {string} text
 * @returns {void}
 */
export function remark(text) {
  byId("problem", HTMLElement).prepend(...prose(text), " ");
  byId("message", HTMLElement).hidden = false;
}

/**
 * @param {string} job Only a message of this job goes. Without one, any does.
 * @returns {void}
 */
export function dismiss(job = owner) {
  if (job !== owner) return;
  fill("problem");
  byId("message", HTMLElement).hidden = true;
  document.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

/**
 * Does some work, and says why it failed, if it does.
 * @param {string} job
 * @param {() => Promise<unknown>} work
 * @param {Element | null} field The one that would be at fault.
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function attempt(job, work, field = null) {
  dismiss(job);
  try {
    await work();
    return true;
  } catch (problem) {
    complain(job, String(problem), field);
    return false;
  }
}

onClick("dismiss", () => (byId("message", HTMLElement).hidden = true));
