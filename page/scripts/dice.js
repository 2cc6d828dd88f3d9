// Random choices.

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} chanceOf The chances add up to 1.
 * @returns {Item | undefined} One of the items, drawn by their chances.
 */
export function drawn(items, chanceOf) {
  const possible = items.filter((item) => chanceOf(item) > 0);
  let left = Math.random();
  // Rounding can leave the chances a hair short of 1.
  return possible.find((item) => (left -= chanceOf(item)) < 0) ?? possible.at(-1);
}
