// The form for a new game. Every field has a default, so one press starts a game against a bot.

import { GAMES } from "../games/index.js";
import { gameLink } from "../state/places.js";
import { keepSeats } from "../state/seats.js";
import { inBrowser } from "../state/storage.js";
import { t } from "../strings/index.js";
import { classes, el } from "../ui/dom.js";
import { checkField, elementsOf, radioField, selectField, valuesOf } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { tileFace } from "../ui/tile.js";
import { playersField } from "./players.js";

const TURN_SECONDS = [30, 60, 120, 300, 600];

export function newGameForm(api, rules, dictionaries) {
  const kinds = rules.kinds.filter((name) => name in GAMES);
  const kind = radioField(t.game, "cards", kinds.map((name) => [name, card(name)]), inBrowser.get("kind"));
  const players = playersField(rules);
  const shared = sharedFields(dictionaries);
  const own = Object.fromEntries(kinds.map((name) => [name, GAMES[name].optionFields(rules[name])]));

  async function create() {
    inBrowser.set("kind", kind.value);
    players.remember();
    const seating = await api.createGame({
      kind: kind.value,
      [kind.value]: valuesOf(own[kind.value]),
      players: players.value,
      ...valuesOf(shared),
    });
    keepSeats(seating);
    location.hash = gameLink(seating.game.id);
  }

  function showOwnOptions() {
    for (const name of kinds) {
      for (const element of elementsOf(own[name])) element.hidden = name !== kind.value;
    }
  }

  showOwnOptions();
  kind.element.addEventListener("change", showOwnOptions);
  const all = [...Object.values(own), shared].flatMap(elementsOf);
  const group = (name, selector) => el("div", { class: name }, all.filter((each) => each.matches(selector)));
  const options = [group("fields", ".field"), group("checks", ".check")];
  return form(
    { class: "card", "aria-label": t.newGame },
    t.start,
    create,
    kind.element,
    players.element,
    el("details", {}, el("summary", {}, t.options), options),
  );
}

function sharedFields(dictionaries) {
  const clocks = [[null, t.noClock], ...TURN_SECONDS.map((seconds) => [seconds, t.duration(seconds)])];
  const ids = dictionaries.map(({ id }) => [id, id]);
  return {
    turn_seconds: selectField(t.clock, clocks, null),
    first_seat: selectField(t.firstMove, [[null, t.byLot], [0, t.mine]], null),
    ...(ids.length > 1 && { dictionary: selectField(t.dictionary, ids, "standard") }),
    hints: checkField(t.allowHints, true),
  };
}

/** In a sample, capitals are the play that is shown off. */
function card(name) {
  const cells = [...GAMES[name].sample.join("")].map((letter) =>
    el("span", { class: classes({ last: letter !== letter.toLowerCase() }) }, letter !== "." && tileFace({ letter })),
  );
  return [
    el("span", { class: "sample" }, cells),
    el("span", { class: "about" }, el("strong", {}, t[name].name), el("span", {}, t[name].blurb)),
  ];
}
