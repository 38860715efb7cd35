// Prints `_minecraft/default_states.json`: the blocks of Minecraft 1.20, listed under their default properties.
const table = {};
for (const block of require("minecraft-data")("1.20").blocksArray) {
  // A state's number counts through the values of each property, the last fastest.
  let rest = block.defaultState - block.minStateId;
  const pairs = [];
  for (const { name, values = ["true", "false"] } of [...block.states].reverse()) {
    pairs.push([name, values[rest % values.length]]);
    rest = Math.floor(rest / values.length);
  }
  pairs.sort(([one], [other]) => (one < other ? -1 : 1));
  (table[pairs.map((pair) => pair.join("=")).join(",")] ??= []).push(block.name);
}
const rows = Object.keys(table).sort().map((properties) => [properties, table[properties].sort().join(" ")]);
console.log(JSON.stringify(Object.fromEntries(rows), null, 1));
