import { kindName, playableKinds } from "../kinds/index.js";
import { linkTo } from "../state/routes.js";
import { inBrowser } from "../state/storage.js";
import { currentUser } from "../state/user.js";
import { t } from "../strings/index.js";
import { el, workButton } from "../ui/dom.js";
import { canBeUser } from "./guest.js";

/** @param {Visit} visit */
export async function leaderboardScreen({ api, rules, route }) {
  const kinds = playableKinds(rules);
  const kind = [route.leaders, inBrowser.get("kind")].find((name) => kinds.includes(name)) ?? kinds[0];
  const rows = el("tbody");
  const more = workButton({ class: "button" }, readPage, t.showMore);
  /** @type {string | null} */
  let cursor = null;

  async function readPage() {
    const page = await api.getLeaderboard(kind, cursor);
    rows.append(...page.users.map(row));
    cursor = page.next_cursor;
    more.hidden = !cursor;
  }

  /** @param {Schemas["RankedUser"]} user */
  function row({ rank, user_id, name, rating, games }) {
    const isMe = user_id === currentUser()?.id;
    const invite = { href: linkTo({ opponent: user_id, kind }), title: t.leaders.invite(name) };
    const who = isMe || !canBeUser(rules) ? el("bdi", {}, name) : el("a", invite, el("bdi", {}, name));
    return el(
      "tr",
      { "aria-current": isMe },
      [rank, who, games, rating].map((cell) => el("td", {}, cell)),
    );
  }

  await readPage();
  const tabs = kinds.map((name) =>
    el("a", { href: linkTo({ leaders: name }), "aria-current": name === kind }, kindName(name)),
  );
  const headings = [t.leaders.rank, t.leaders.player, t.leaders.games, t.rating].map((text) => el("th", {}, text));
  document.title = `${t.leaderboard} · ${t.title}`;
  return el(
    "div",
    { class: "column leaderboard" },
    el("h1", {}, t.leaderboard),
    el("nav", { class: "segments", "aria-label": t.game }, tabs),
    el(
      "div",
      { class: "card stack" },
      rows.hasChildNodes()
        ? el("table", {}, el("thead", {}, el("tr", {}, headings)), rows)
        : el("p", {}, t.leaders.empty),
      more,
      el("p", { class: "aside" }, t.leaders.entry(rules.limits.min_leaderboard_games)),
    ),
  );
}
