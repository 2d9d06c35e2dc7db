// The form for a new game. Every field has a default, so one press starts a game against a bot.

import { ignoreAbort, nullOnProblem } from "../api/problem.js";
import { KINDS, playableKinds } from "../kinds/index.js";
import { gameLink, linkTo } from "../state/routes.js";
import { inBrowser } from "../state/storage.js";
import { t } from "../strings/index.js";
import { classes, el, fill } from "../ui/dom.js";
import { checkField, elementsOf, radioField, selectField, valuesOf } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { tileFace } from "../ui/tile.js";
import { ensureUser } from "../users/guest.js";
import { clockChoices, opponentsField } from "./opponents.js";

const TURN_SECONDS = [30, 60, 120, 300, 600, 86_400];

/** @param {Visit} visit */
export function newGameForm({ api, rules, route, signal }) {
  const kinds = playableKinds(rules);
  /** @type {[string, Content][]} */
  const cards = kinds.map((name) => [name, card(KINDS[name])]);
  const kind = radioField(t.game, "cards", cards, route.kind ?? inBrowser.get("kind"));
  const opponents = opponentsField(rules, route.opponent);
  const own = Object.fromEntries(kinds.map((name) => [name, KINDS[name].createOptions(rules)]));
  /** @type {Record<string, Field<unknown>>} */
  const shared = {
    turn_seconds: selectField(t.clock, [[null, t.noClock], ...clockChoices(TURN_SECONDS)], null),
    first_seat: selectField(
      t.firstMove,
      [
        [null, t.byLot],
        [0, t.mine],
      ],
      null,
    ),
    hints: checkField(t.allowHints, true),
  };
  const all = [...Object.values(own).flatMap(({ elements }) => elements), ...elementsOf(shared)];
  /** @param {string} name @param {string} selector */
  const group = (name, selector) =>
    el(
      "div",
      { class: name },
      all.filter((each) => each.matches(selector)),
    );
  const fields = group("fields", ".field");
  const options = el("details", {}, el("summary", {}, t.options), fields, group("checks", ".check"));
  const verb = el("span");

  async function start() {
    const variant = opponents.isSeek() ? undefined : own[kind.value].read();
    inBrowser.set("kind", kind.value);
    opponents.remember();
    const user = await ensureUser(api, rules, opponents.ownName());
    const game = { kind: kind.value, [kind.value]: variant, players: opponents.seats(user?.id), ...valuesOf(shared) };
    const link = variant
      ? gameLink((await api.createGame(game, user?.token)).game.id)
      : linkTo({ seek: (await api.createSeek({ kind: kind.value, ...opponents.seekTerms() })).id });
    if (!signal.aborted) location.hash = link;
  }

  function showFields() {
    for (const name of kinds) for (const element of own[name].elements) element.hidden = name !== kind.value;
    // A stranger is met under the default rules.
    options.hidden = opponents.isSeek();
    fill(verb, opponents.isSeek() ? t.findOpponent : t.start);
  }

  /** The form works without the list. */
  async function offerDictionaries() {
    const ids = (await api.listDictionaries().catch(nullOnProblem))?.dictionaries.map(({ id }) => id) ?? [];
    if (ids.length < 2) return;
    shared.dictionary = selectField(
      t.dictionary,
      ids.map((id) => [id, id]),
      "standard",
    );
    fields.append(shared.dictionary.element);
  }

  const element = form(
    { verb, send: start, remedy: (problem, retry) => own[kind.value].remedy(problem, retry) },
    kind.element,
    opponents.element,
    options,
  );
  element.addEventListener("change", showFields);
  showFields();
  offerDictionaries().catch(ignoreAbort);
  return element;
}

/** In a sample, capitals are the play that is shown off. @param {Kind} kind */
function card({ sample, strings }) {
  const cells = [...sample.join("")].map((letter) =>
    el("span", { class: classes({ last: letter !== letter.toLowerCase() }) }, letter !== "." && tileFace({ letter })),
  );
  return [
    el("span", { class: "sample" }, cells),
    el("span", { class: "about" }, el("strong", {}, strings().name), el("span", {}, strings().blurb)),
  ];
}
