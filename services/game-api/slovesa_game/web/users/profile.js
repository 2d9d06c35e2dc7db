// The user's own screen: the name, the ratings, other devices, and erasing it all.

import { nullOn } from "../api/problem.js";
import { kindName, playableKinds } from "../kinds/index.js";
import { fullLink, HOME, replaceScreen } from "../state/routes.js";
import { currentUser, forgetUser, keepUser } from "../state/user.js";
import { t } from "../strings/index.js";
import { ask, confirmed, tell, whenLoaded } from "../ui/dialog.js";
import { button, el, fill, workButton } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { linkBox } from "../ui/link-box.js";
import { notice } from "../ui/notice.js";
import { wordButtons } from "../words/buttons.js";
import { lookUp } from "../words/look-up.js";
import { ownNameField } from "./guest.js";
import { ratingChange } from "./rating.js";

/** @param {Visit} visit */
export async function profileScreen({ api, rules }) {
  const token = currentUser()?.token;
  const user = token && (await api.getMe().catch(nullOn("unauthorized")));
  if (!token || !user) return notice(t.me.nobody);
  keepUser(user, token);
  const name = ownNameField(rules);
  const saved = el("p", { class: "praise", role: "status" });
  const wordButton = wordButtons((word) => lookUp(api, { dictionary: "standard", word, canSearch: true }));

  const rename = async () => {
    fill(saved);
    keepUser(await api.renameMe(name.value ?? user.name), token);
    fill(saved, t.me.renamed);
  };

  function showDeviceLink() {
    const link = async () => linkBox(t.me.deviceLink, fullLink({ login: (await api.createToken({})).token }));
    ask(t.me.deviceLink, () => [el("p", {}, t.me.deviceLinkHelp), whenLoaded(link())]);
  }

  async function signOutOthers() {
    if (!(await confirmed({ question: t.me.signOutQuestion, warning: t.me.signOutWarning, verb: t.me.signOutVerb })))
      return;
    await api.createToken({ revoke_others: true });
    tell(t.me.signedOut);
  }

  async function erase() {
    if (!(await confirmed({ question: t.me.eraseQuestion, warning: t.me.eraseWarning, verb: t.me.eraseVerb }))) return;
    // A repeat of a request whose answer was lost finds the user gone.
    await api.deleteMe().catch(nullOn("unauthorized"));
    forgetUser();
    replaceScreen(HOME);
  }

  document.title = `${t.profile} · ${t.title}`;
  return el(
    "div",
    { class: "column profile" },
    el("h1", {}, t.profile),
    el("div", { class: "card rename" }, form({ verb: t.me.save, send: rename }, name.element), saved),
    el(
      "div",
      { class: "records" },
      playableKinds(rules).map((kind) => record(user, kind, wordButton)),
    ),
    el(
      "div",
      { class: "card stack" },
      el("p", { class: "aside" }, t.me.about),
      el(
        "div",
        { class: "menu" },
        button({ class: "button" }, showDeviceLink, t.me.deviceLink),
        workButton({ class: "button" }, signOutOthers, t.me.signOut),
        workButton({ class: "button danger" }, erase, t.me.erase),
      ),
    ),
  );
}

/** @param {User} user @param {string} kind @param {WordButton} wordButton */
function record(user, kind, wordButton) {
  const rating = user.ratings.find((each) => each.kind === kind);
  const stats = user.stats.find((each) => each.kind === kind);
  /** @type {[string, Content][]} */
  const rows = [
    [t.rating, rating ? [rating.rating, " ", ratingChange(rating.last_change)] : "—"],
    [t.me.played, stats?.played ?? 0],
    [t.me.won, stats?.won ?? 0],
    [t.me.bestScore, stats?.best_score ?? "—"],
    [t.me.bestWord, stats?.best_word ? wordButton(stats.best_word) : "—"],
  ];
  const list = rows.map(([term, value]) => el("div", {}, el("dt", {}, term), el("dd", {}, value)));
  return el("section", { class: "card" }, el("h2", {}, kindName(kind)), el("dl", {}, list));
}
