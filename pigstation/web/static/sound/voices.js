// Chooses which of the device's voices to speak with.

/** Apple's joke and robot voices, which its devices list first. */
const NOVELTIES = new Set(
  `Albert Bad Bahh Bells Boing Bubbles Cellos Deranged Eddy Flo Fred Good Grandma Grandpa Hysterical
  Jester Junior Kathy Organ Pipe Princess Ralph Reed Rocko Sandy Shelley Superstar Trinoids Whisper
  Wobble Zarvox`.split(/\s+/),
);
const PLAIN_SPEAKERS = new Set(["Samantha", "Daniel", "Karen", "Moira", "Rishi", "Tessa"]);

const firstWord = ({ name = "" }) => name.split(" ")[0];

const baseOf = (tag) => tag.toLowerCase().split(/[-_]/)[0];

/** The best voice for `language`, which is a tag such as de or en-GB, or undefined. */
export function chooseVoice(voices, language) {
  // Any other voice would send the players' names to a server.
  const usable = voices.filter(
    (each) => each.localService && baseOf(each.lang) === baseOf(language),
  );
  // On iOS every voice can claim to be the default, and then the claim means nothing.
  const hasOneDefault = voices.filter((voice) => voice.default).length === 1;
  const merit = (voice) =>
    8 * !NOVELTIES.has(firstWord(voice)) +
    4 * Boolean(hasOneDefault && voice.default) +
    2 * (voice.lang.replace("_", "-").toLowerCase() === language.toLowerCase()) +
    PLAIN_SPEAKERS.has(firstWord(voice));
  return usable.sort((a, b) => merit(b) - merit(a))[0];
}
