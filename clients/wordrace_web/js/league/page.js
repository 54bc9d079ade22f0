/** A league's page. Its fragment names the period: `#day`, or `#month/2025-03-31` for a past one. */

import { h, redraw, setText } from "../browser/dom.js";
import { showAgain, urlOf } from "../browser/navigation.js";
import { setTitle, toast } from "../browser/notifications.js";
import { onWake } from "../browser/waking.js";
import { playDaily } from "../player/daily.js";
import { asRefusal } from "../server/refusal.js";
import { get, serverInfo } from "../server/rest.js";
import { on } from "../server/socket.js";
import { t } from "../text/catalogue.js";
import { named } from "../text/wording.js";
import { copy } from "../widgets/clipboard.js";
import { button, iconButton, link } from "../widgets/controls.js";
import { choice } from "../widgets/forms.js";
import { icon } from "../widgets/icons.js";
import { invitation } from "../widgets/invitation.js";
import { card, page } from "../widgets/layout.js";
import { notice } from "../widgets/notice.js";
import { dailyName } from "./list.js";
import { entrance, joinIfAsked, memberControls } from "./membership.js";
import { leagueText, periodTitle, rowsOf, summary } from "./messages.js";
import { leagueTable } from "./table.js";

/** @type {Record<string, [current: string, wonBefore: string]>} */
const PERIODS = {
  day: [t("league.today"), "league.yesterdayWonBy"],
  week: [t("league.thisWeek"), "league.lastWeekWonBy"],
  month: [t("league.thisMonth"), "league.lastMonthWonBy"],
};
// Nothing is pushed for a league, so an open page asks again.
const REFRESH_MS = 60_000;
const NAMED = 10;

/**
 * Without a `date` it is the period that is running, also once midnight has passed.
 * @typedef {{period: string, date?: string | null}} Shown
 */

/**
 * @param {string} id
 * @param {Shown} shown
 * @returns {Promise<LeagueView>}
 */
const load = (id, { period, date }) =>
  get(`leagues/${id}?period=${period}${date ? `&date=${date}` : ""}`);

/** @param {Visit} visit */
export async function leagueScreen({ id, part, signal }) {
  const [, period = "week", date] = /^(day|week|month)(?:\/(\d{4}-\d\d-\d\d))?$/.exec(part) ?? [];
  await joinIfAsked(id);
  try {
    const [league, info] = await Promise.all([load(id, { period, date }), serverInfo()]);
    return leaguePage(league, info, signal);
  } catch (error) {
    if (asRefusal(error).code !== "not_found") throw error;
    const why = t("league.notFoundWhy");
    return notice(t("league.notFound"), why, link(t("league.start"), "#league", "button primary"));
  }
}

/**
 * @param {LeagueView} league
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 */
function leaguePage(league, info, signal) {
  /** @type {Shown} */
  let wanted = shownIn(league);
  /** @type {import("./table.js").Opened} */
  const opened = { whole: false, months: new Set() };
  const slot = () => h("div", "stack");
  const [door, table, waiting, invite] = [slot(), slot(), slot(), slot()];
  const exits = h("div", "actions");
  const title = h("h2", { class: "centred", "aria-live": "polite" });
  const [heading, ownedBy] = [h("bdi"), h("p", "owner")];
  const lastWinner = h("small", "centred");
  /** @param {Shown} shown */
  function turn(shown) {
    show(shown).catch((error) => toast(asRefusal(error).message));
  }
  const earlier = iconButton("back", t("league.earlier"), () =>
    turn({ period: league.period, date: league.previous }),
  );
  const later = iconButton("next", t("league.later"), () =>
    turn({ period: league.period, date: league.next }),
  );
  const names = Object.fromEntries(Object.entries(PERIODS).map(([key, [now]]) => [key, now]));
  const tabs = choice(t("league.period"), "period", names, league.period, (period) =>
    turn({ period }),
  );
  // A copy, so that the answer to an earlier request is dropped in favour of this one's.
  const reload = () => show({ ...wanted }).catch(asRefusal);

  /** @param {Shown} shown */
  async function show(shown) {
    wanted = shown;
    try {
      const answer = await load(league.id, shown);
      if (wanted === shown) league = answer;
    } catch (error) {
      if (asRefusal(error).code !== "not_found") throw error;
      if (!signal.aborted) showAgain();
    } finally {
      // Also after a failure, to put the tabs back to the table that is there.
      if (wanted === shown && !signal.aborted) draw();
    }
  }

  function draw() {
    wanted = shownIn(league);
    const { id, period, you, actions, standings } = league;
    const part = [period, wanted.date].filter(Boolean).join("/");
    history.replaceState(null, "", urlOf(part === "week" ? `l/${id}` : `l/${id}#${part}`));
    // In an earlier period no tab is chosen, so that each leads back to the present.
    for (const tab of tabs.querySelectorAll("input"))
      tab.checked = tab.value === period && !league.over;
    setText(title, periodTitle(league));
    earlier.disabled = !league.previous;
    later.disabled = !league.next;
    redraw(door, [you, actions, league.kicked, league.locked], () =>
      entrance(league, info, reload),
    );
    redraw(table, league, () => [verdict(league), leagueTable(league, opened)]);
    redraw(waiting, league, () => yetToPlay(league));
    redraw(invite, [you, league.locked], () => you && wayIn(league, info));
    const owner = named(rowsOf(league, [league.owner ?? ""]));
    setText(ownedBy, t("league.ownedBy", { name: owner }));
    setText(heading, league.name);
    setTitle(screen);
    redraw(exits, [actions, standings, league.name, league.locked], () =>
      memberControls(league, reload),
    );
    redraw(lastWinner, [period, league.from, standings.length], () => previousWinner(league));
    layout.classList.toggle("alone", you !== null && standings.length === 1);
  }

  async function currentText() {
    const current = await load(league.id, wanted);
    if (current.text !== league.text) reload();
    return leagueText(current);
  }

  const copier = button(
    [icon("copy"), t("league.copyAsText")],
    () => copy(currentText()),
    "button small",
  );
  const rules = t("league.rules", { zone: info.today.zone });
  const words = league.dictionary ?? info.daily_dictionary;
  const layout = h(
    "div",
    "league",
    door,
    h(
      "section",
      "card stack tight standing",
      link(dailyName(words), `daily?dictionary=${encodeURIComponent(words)}`, "button small quiet"),
      tabs,
      h("div", "spread", earlier, title, later),
      table,
      lastWinner,
      copier,
    ),
    h("div", "stack aside", waiting, invite, h("small", "", rules), ownedBy, exits),
  );
  const screen = page({ title: heading, wide: true }, layout);
  const refresh = () => document.hidden || reload();
  if (!signal.aborted) {
    const timer = setInterval(refresh, REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    onWake(reload, signal);
    on("welcome", refresh, { signal });
    draw();
  }
  return screen;
}

/** @type {(league: LeagueView) => Shown} */
const shownIn = ({ period, over, from }) => ({ period, date: over ? from : null });

/** @type {(league: LeagueView, info: ServerInfo) => Child} */
const wayIn = ({ id, locked }, info) =>
  locked
    ? h("p", "callout", t("league.locked"))
    : invitation(info, `l/${id}`, id, t("league.invitePeople"));

/** @param {LeagueView} league */
function verdict(league) {
  const words = summary(league, named(rowsOf(league, league.leaders)));
  return league.leaders.length ? h("p", "leader", icon("cup"), words) : h("p", "centred", words);
}

/** @param {LeagueView} league */
function previousWinner({ id, period, previous, over }) {
  if (over || !previous) return null;
  const node = h("span");
  load(id, { period, date: previous }).then((last) => {
    const winners = rowsOf(last, last.winners);
    const key = PERIODS[period]?.[1];
    if (key && winners.length) setText(node, t(key, { names: named(winners) }));
  }, asRefusal);
  return node;
}

/** @param {LeagueView} league */
function yetToPlay(league) {
  if (league.over) return null;
  const rows = rowsOf(league, league.yet_to_play);
  if (!rows.length) return h("p", "callout", t("league.everybodyHasPlayed"));
  const chips = rows.map(({ name }) => h("li", "", h("bdi", "", name)));
  const rest = chips.splice(NAMED);
  const play = () => playDaily(undefined, league.dictionary);
  return card(
    t("league.yetToPlay"),
    h("ul", "chips", chips),
    rest.length > 0 &&
      h(
        "details",
        "",
        h("summary", "", t("league.otherMembers", { count: rest.length })),
        h("ul", "chips", rest),
      ),
    league.yet_to_play.includes(league.you ?? "") &&
      button(t("league.playDaily"), play, "button primary"),
  );
}
