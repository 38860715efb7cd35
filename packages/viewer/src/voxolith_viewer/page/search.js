// Which cards a search means. Its words may come in any order, in the plural, or begun and not yet finished.

const SMALL_WORDS = new Set(["a", "an", "and", "for", "in", "of", "the", "with"]);
const SINGULARS = new Map(Object.entries({ cacti: "cactus", fungi: "fungus", leaves: "leaf" }));
// A word, and what else a person means by it.
const MEANINGS = new Map(
  Object.entries({
    arid: "desert", cold: "boreal alpine", cover: "groundcover", deciduous: "broadleaf", evergreen: "conifer",
    fungus: "mushroom", jungle: "tropical", land: "biome world", landscape: "biome world", marsh: "wetland",
    mountain: "alpine", rainforest: "jungle tropical", scene: "biome world", shrub: "bush", stone: "rock",
    succulent: "cactus", swamp: "wetland", taiga: "boreal", terrain: "biome world", toadstool: "mushroom",
    tree: "palm", vegetation: "plant", wildflower: "flower meadow", wood: "forest tree", woodland: "forest",
    world: "biome",
  }).map(([word, others]) => [word, others.split(" ")]),
);

/** Part a text at whatever is no letter or digit, and drop its case and its accents. */
const wordsIn = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const singular = (word) =>
  SINGULARS.get(word) ?? word.replace(/(?<=..)ies$/, "y").replace(/(?<=ch|sh|x|ss|..us)es$|(?<=..[^su])s$/, "");

const formsIn = (...texts) => new Set(texts.flatMap(wordsIn).flatMap((word) => [word, singular(word)]));
const phraseOf = (text) => wordsIn(text).map(singular).join("");

export const isNamed = (card, text) => phraseOf(card.name) === phraseOf(text);

/** Give a function from a search to the set of the cards that it finds. */
export function searchAmong(cards) {
  const entries = cards.map((card) => ({
    card,
    names: formsIn(card.name, wordsIn(card.name).join("")),
    classes: formsIn(card.kind, ...card.tags, ...card.groups),
    mentions: formsIn(card.about, ...card.keywords),
  }));

  const testOf = (word) => {
    const forms = [word, singular(word)];
    const meant = [...forms, ...(MEANINGS.get(singular(word)) ?? [])];
    const begins = (words) => [...words].some((one) => forms.some((form) => one.startsWith(form)));
    // "Trees" asks for trees, and not for whatever has one in its description.
    const isClass = entries.some(({ classes }) => forms.some((form) => classes.has(form)));
    return ({ names, classes, mentions }) =>
      meant.some((one) => names.has(one) || classes.has(one)) || begins(names) || (!isClass && (begins(classes) || begins(mentions)));
  };

  return (text) => {
    const words = wordsIn(text);
    const telling = words.filter((word) => !SMALL_WORDS.has(word));
    const tests = (telling.length ? telling : words).map(testOf);
    return new Set(entries.filter((entry) => tests.every((test) => test(entry))).map(({ card }) => card));
  };
}
