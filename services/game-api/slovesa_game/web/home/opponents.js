// Who plays: a bot, a stranger found by a seek, a friend, or several people at this screen.

import { inBrowser } from "../state/storage.js";
import { recentOpponents } from "../state/user.js";
import { t } from "../strings/index.js";
import { el } from "../ui/dom.js";
import { checkField, radioField, selectField, textField } from "../ui/fields.js";
import { canBeUser, ownNameField } from "../users/guest.js";

// The clocks that a rated game may have. Unrated seeks use the same, so that more people meet.
const SEEK_TURN_SECONDS = [60, 300, 86_400];
const BOT_AFTER_SECONDS = 20;

/** @param {number[]} list @returns {[number, string][]} */
export const clockChoices = (list) => list.map((seconds) => [seconds, t.duration(seconds)]);

/** @param {Rules} rules */
export const levelField = (rules) =>
  selectField(
    t.level,
    rules.bot_levels.map((level) => [level, t.levels[level] ?? level]),
    inBrowser.get("level") ?? "easy",
  );

/** @param {number} least @param {number} most */
function countField(least, most) {
  const counts = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  return selectField(
    t.playerCount,
    counts.map((count) => [count, count === 1 ? t.solo : count]),
    2,
  );
}

/** @param {Rules} rules @param {string | undefined} invitee A user to begin with. */
export function opponentsField(rules, invitee) {
  const { min_players, max_players, max_name_length } = rules.limits;
  const ways = Object.entries(t.opponents).filter(([way]) => way !== "seek" || canBeUser(rules));
  const way = radioField(t.opponent, "segments", ways, invitee ? "link" : inBrowser.get("opponent"));
  const name = ownNameField(rules);
  const level = levelField(rules);
  const [countHere, countByLink] = [countField(min_players, max_players), countField(2, max_players)];
  const friend = selectField(t.whom, [["", t.byLink], ...recentOpponents()], invitee);
  const others = Array.from({ length: max_players - 1 }, (_, index) =>
    textField(t.playerNumber(index + 2), { name: `players.${index + 1}.name`, maxlength: max_name_length }),
  );
  const othersHere = () => others.slice(0, countHere.value - 1);
  const terms = inBrowser.get("seekTerms") ?? { turn_seconds: 60, rated: true, bot_after_seconds: BOT_AFTER_SECONDS };
  const clock = selectField(t.clock, clockChoices(SEEK_TURN_SECONDS), terms.turn_seconds);
  const rated = checkField(t.ratedGame, terms.rated);
  const orBot = checkField(t.orBot(t.duration(BOT_AFTER_SECONDS)), terms.bot_after_seconds !== null);

  function showFields() {
    /** @type {Record<string, unknown[]>} */
    const shown = {
      bot: [level],
      seek: [clock, rated, orBot],
      link: [recentOpponents().length > 0 && friend, !friend.value && countByLink],
      screen: [countHere, ...othersHere()],
    };
    for (const each of [...optional, rated, orBot]) each.element.hidden = !shown[way.value].includes(each);
  }

  /** Seats at one screen belong to the browser, and not to its user. @param {string | undefined} userId @returns {Schemas["Participant"][]} */
  function seats(userId) {
    if (way.value === "screen")
      return [name, ...othersHere()].map((each, seat) => ({ name: each.value ?? t.playerNumber(seat + 1) }));
    const me = userId ? { user_id: userId } : { name: name.value ?? t.guest };
    if (way.value === "bot") return [me, { bot: level.value }];
    return friend.value
      ? [me, { user_id: friend.value }]
      : [me, ...Array.from({ length: countByLink.value - 1 }, () => ({}))];
  }

  const seekTerms = () => ({
    turn_seconds: clock.value,
    rated: rated.value,
    bot_after_seconds: orBot.value ? BOT_AFTER_SECONDS : null,
  });
  const optional = [level, clock, friend, countByLink, countHere, ...others];
  showFields();
  return {
    element: el(
      "div",
      { class: "stack opponents", onchange: showFields },
      way.element,
      el(
        "div",
        { class: "fields" },
        [name, ...optional].map((each) => each.element),
      ),
      el("div", { class: "checks" }, rated.element, orBot.element),
    ),
    isSeek: () => way.value === "seek",
    ownName: () => name.value,
    seats,
    seekTerms,
    remember() {
      for (const [key, value] of Object.entries({ opponent: way.value, level: level.value, seekTerms: seekTerms() }))
        inBrowser.set(key, value);
    },
  };
}
