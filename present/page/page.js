// Shows what the program says of each position, and passes the user's moves back. It knows no game's rules.
// docs/web.md describes the data.

/**
 * @typedef {{ move: string, words: string, at: string[] }} Move
 * @typedef {Move & { player: string, reason?: string }} Played
 * @typedef {{ id: string, name: string, box: number[] }} Area
 * @typedef {{ size: number[], picture: string[], text: string[], areas: Area[], moves: Move[], listed: boolean,
 *   fields: string[], mover: string, legend: string[], ending: string | null, hint: string | null }} Position
 * @typedef {{ parameters: string[], side: string | null }} Setup
 * @typedef {Setup & { moves: string[], explore: boolean }} Line
 * @typedef {{ question: string, you: string, played: Played[], position: Position }} View
 * @typedef {Setup & { question: string, you: string, edge: number[] }} Start
 * @typedef {{ parts: unknown[], starts: Start[], nodes: { position: Record<string, number[]>, edges: number[][] }[] }} Saved
 * @typedef {{ text: string, items: string[], pictures: { svg: string, text: string }[] }} Section
 * @typedef {{ answer: string, key: string, sections: Section[], names: string[], sides: string[], setup: Setup,
 *   saved: Saved | null }} Data
 */

const GOOD = "✓";
const BAD = "✗";
const OPEN = "?";
const MOST_BUTTONS = 60;
const SERVE = "Run synth play --web on the certificate for the whole strategy.";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (part(id));
/** @param {string} id */
const typedIn = (id) => [...part(id).querySelectorAll("input")].map((input) => input.value.trim());
/** @param {string} svg */
const pictureUrl = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @type {Data} */
const data = JSON.parse(part("data").textContent ?? "");
/** @type {Line} */
let line = { ...data.setup, moves: [], explore: false };
/** The game against the strategy, to go back to after exploring. */
let match = line;
/** @type {View | undefined} */
let view;
/** @type {string[]} The areas that have been clicked for the next move. */
let chosen = [];
/** @type {Map<string, string>} By move. */
let marks = new Map();
/** @type {Map<HTMLElement, Move[]>} The moves that each button stands for. */
const buttons = new Map();

// Where positions come from.

/**
 * @param {string} path
 * @param {object} request
 */
async function askServer(path, request) {
  const response = await fetch(path + location.search, { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Error("The program no longer serves this page.");
  });
  if (!response.ok) throw new Error(`The program refused the request, with status ${response.status}.`);
  const reply = await response.json();
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/**
 * @param {Saved} saved
 * @param {number[]} runs Pairs of a first part and a count.
 */
const unpacked = (saved, runs) => runs.flatMap((at, i) => (i % 2 ? [] : saved.parts.slice(at, at + runs[i + 1])));

/**
 * @param {Saved} saved
 * @param {Line} wanted
 * @returns {View}
 */
function savedView(saved, wanted) {
  const start = saved.starts.find((one) => `${one.parameters}` === `${wanted.parameters}` && one.side === wanted.side);
  if (!start) {
    const ranges = data.names.map((name, i) => {
      const values = [...new Set(saved.starts.map((one) => one.parameters[i]))];
      return `${name} = ${values.sort((a, b) => Number(a) - Number(b)).join(", ")}`;
    });
    throw new Error(`This saved page holds only starts with ${ranges.join("; ")}. ${SERVE}`);
  }
  /** @param {number[]} edge */
  const playedOn = (edge) => /** @type {Played[]} */ (unpacked(saved, edge.slice(1)));
  const played = playedOn(start.edge);
  let node = saved.nodes[start.edge[0]];
  for (const move of wanted.moves) {
    const edge = node.edges.find((one) => playedOn(one)[0].move === move);
    if (!edge) {
      const offer = node.edges.length > 0 ? "Hint shows a move that it can answer." : "It holds no move from here.";
      throw new Error(`This saved page holds only part of the strategy, with no answer to ${move}. ${offer} ${SERVE}`);
    }
    played.push(...playedOn(edge));
    node = saved.nodes[edge[0]];
  }
  const { rest, ...lists } = node.position;
  const position = /** @type {Position} */ (Object.assign({}, unpacked(saved, rest)[0]));
  for (const [key, runs] of Object.entries(lists)) Object.assign(position, { [key]: unpacked(saved, runs) });
  const held = node.edges.map((edge) => playedOn(edge)[0].move);
  if (!held.includes(position.hint ?? "")) position.hint = held[0] ?? null;
  return { question: start.question, you: start.you, played, position };
}

/**
 * Changes nothing but the notice where the line cannot be played.
 * @param {Line} wanted
 */
async function go(wanted) {
  if (view && part("play").ariaBusy === "true") return;
  part("play").ariaBusy = "true";
  try {
    view = data.saved ? savedView(data.saved, wanted) : /** @type {View} */ (await askServer("view", wanted));
    line = wanted;
    if (!line.explore) match = line;
    chosen = [];
    marks = new Map(data.saved || line.explore ? [] : view.position.moves.map(({ move }) => [move, BAD]));
    showView(view);
    if (line.explore) judgeMoves(view, line);
  } catch (error) {
    notify(error);
  }
  control("explore").checked = line.explore;
  part("play").ariaBusy = "false";
}

/** @param {string} move */
const play = (move) => go({ ...line, moves: [...line.moves, move] });

/** @param {unknown} error */
function notify(error) {
  part("notice").textContent = error instanceof Error ? error.message : String(error);
}

/**
 * Every move gets a short try before any gets a long one. It stops once the position has changed.
 * @param {View} judged
 * @param {Line} at
 */
async function judgeMoves(judged, at) {
  try {
    for (const seconds of [0.5, 20]) {
      for (const { move } of judged.position.moves.filter((one) => (marks.get(one.move) ?? OPEN) === OPEN)) {
        const { good } = await askServer("judge", { ...at, move, seconds });
        if (view !== judged) return;
        marks.set(move, good === null ? OPEN : good ? GOOD : BAD);
        showMarks();
      }
    }
  } catch (error) {
    if (view === judged) part("legend").textContent = error instanceof Error ? error.message : "";
  }
}

// Showing them.

/** @param {View} shown */
function showView(shown) {
  const { position, played } = shown;
  const [width, height] = position.size;
  const latest = played.slice(played.findLastIndex((one) => !one.reason) + 1).slice(-3);
  const news = latest.map((one) => `${one.player} plays ${one.words}. `).join("");
  const turn = line.explore ? `${position.mover} is to move.` : `Your move, as ${shown.you}.`;
  part("question").textContent = shown.question;
  part("status").textContent = news + (position.ending ?? turn);
  part("play").dataset.over = String(position.ending !== null);
  part("notice").textContent = "";
  Object.assign(part("picture"), { src: pictureUrl(position.picture.join("\n")), alt: position.text.join("\n") });
  Object.assign(part("board").style, {
    aspectRatio: `${width} / ${height}`,
    minWidth: `${Math.min(0.7 * width, Math.max(280, 0.55 * width))}px`,
    maxWidth: `max(${0.7 * width}px, min(${1.9 * width}px, ${(70 * width) / height}vh))`,
  });
  const legend = `${GOOD} ${position.legend[0]} ${BAD} ${position.legend[1]} ${OPEN} Not decided yet.`;
  const proved = `${BAD} ${position.legend[1]} The certificate proves that of every move here.`;
  part("legend").textContent = data.saved || position.ending ? "" : line.explore ? legend : proved;
  part("log").replaceChildren(...played.map(logItem).reverse());
  part("fields").replaceChildren(...position.fields.map((name) => field(name, "")));
  control("undo").disabled = line.moves.length === 0;
  control("hint").disabled = position.hint === null;
  showMoves(shown);
}

/** @param {Played} one */
const logItem = (one) =>
  make("li", {}, make("b", {}, one.player), ` ${one.words}`, make("div", { className: "quiet" }, one.reason ?? ""));

/**
 * @param {string} name
 * @param {string} value
 */
const field = (name, value) => make("label", {}, `${name} `, make("input", { value, required: true }));

/** @param {Position} position */
const fitting = (position) => position.moves.filter(({ at }) => chosen.every((id) => at.includes(id)));

/** @param {View} shown */
function showMoves({ position, played }) {
  const focused = [...buttons.keys()].find((button) => button === document.activeElement);
  buttons.clear();
  /** @type {Map<string, Move[]>} */
  const movesAt = new Map(position.areas.map(({ id }) => [id, []]));
  for (const move of position.moves) for (const id of move.at) movesAt.get(id)?.push(move);
  const latest = played.at(-1)?.at ?? [];
  const areas = position.areas.filter(({ id }) => movesAt.get(id)?.length || latest.includes(id));
  part("areas").replaceChildren(
    ...areas.map((area) => areaElement(area, movesAt.get(area.id) ?? [], position, latest.includes(area.id))),
  );

  const needsButton = (/** @type {Move} */ { at }) => !at.some((id) => movesAt.has(id));
  const offered = chosen.length > 0 ? fitting(position) : position.moves.filter(needsButton);
  part("choices").replaceChildren(...offered.slice(0, MOST_BUTTONS).map(moveButton));
  part("entry").hidden = position.ending !== null || (position.listed && offered.length <= MOST_BUTTONS);
  showMarks();

  // The board is one stop for the Tab key, and the focus stays as near as it can to where it was.
  const onBoard = [...part("areas").querySelectorAll("button")];
  const stop = onBoard.find((button) => button.dataset.id === focused?.dataset.id) ?? onBoard[0];
  if (stop) stop.tabIndex = 0;
  if (focused) (stop ?? part("choices").querySelector("button") ?? part("status")).focus({ preventScroll: true });
}

/**
 * @param {Area} area
 * @param {Move[]} moves
 * @param {Position} position
 * @param {boolean} isLatest
 */
function areaElement({ id, name, box }, moves, position, isLatest) {
  const element = make(moves.length > 0 ? "button" : "span", { className: isLatest ? "area latest" : "area" });
  const [left, top, width, height] = box.map((length, i) => `${(100 * length) / position.size[i % 2]}%`);
  Object.assign(element.style, { left, top, width, height });
  element.dataset.id = id;
  if (moves.length === 0) return element;
  Object.assign(element, { tabIndex: -1, title: moves.length === 1 ? moves[0].words : name });
  if (moves.length > 1) element.ariaPressed = String(chosen.includes(id));
  element.onclick = () => choose(id);
  if (moves.length === 1) previewOnHover(element, moves[0]);
  buttons.set(element, moves);
  return element;
}

/** @param {Move} move */
function moveButton(move) {
  const button = make("button", { onclick: () => play(move.move), title: move.words }, move.words);
  previewOnHover(button, move);
  buttons.set(button, [move]);
  return button;
}

/**
 * @param {HTMLElement} element
 * @param {Move} move
 */
function previewOnHover(element, move) {
  /** @param {string[]} ids */
  const preview = (ids) => {
    for (const area of part("areas").querySelectorAll("button"))
      area.classList.toggle("shown", ids.includes(area.dataset.id ?? ""));
  };
  element.onpointerenter = element.onfocus = () => preview(move.at);
  element.onpointerleave = element.onblur = () => preview([]);
}

/** An area is good where one of its moves is, and bad where all are. */
function showMarks() {
  for (const [button, moves] of buttons) {
    const known = moves.map(({ move }) => marks.get(move));
    const mark = known.includes(GOOD) ? GOOD : known.every((one) => one === BAD) ? BAD : line.explore ? OPEN : "";
    if (mark) button.dataset.mark = mark;
    button.ariaLabel = button.title + { [GOOD]: ", good", [BAD]: ", bad", [OPEN]: ", not decided", "": "" }[mark];
  }
}

// The user's actions.

/**
 * Plays once the clicked areas leave one move. A second click plays the move that has just those areas.
 * @param {string} id
 */
function choose(id) {
  if (!view) return;
  const isAgain = chosen.includes(id);
  if (!isAgain) chosen.push(id);
  if (fitting(view.position).length === 0) chosen = [id];
  const moves = fitting(view.position).filter(({ at }) => !isAgain || at.length === chosen.length);
  if (moves.length === 1) {
    chosen = [];
    showMoves(view);
    play(moves[0].move);
    return;
  }
  if (isAgain) chosen = [];
  showMoves(view);
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const from = event.target;
  if (!step || !(from instanceof HTMLElement)) return;
  event.preventDefault();
  /** @param {HTMLElement} to */
  const distance = (to) => {
    const [x, y] = [to.offsetLeft - from.offsetLeft, to.offsetTop - from.offsetTop];
    const ahead = x * step[0] + y * step[1];
    return ahead > 1 ? ahead + 3 * Math.abs(x * step[1] - y * step[0]) : Infinity;
  };
  const nearest = [...part("areas").querySelectorAll("button")].reduce(
    (best, one) => (distance(one) < distance(best) ? one : best),
    from,
  );
  from.tabIndex = -1;
  nearest.tabIndex = 0;
  nearest.focus();
}

function showHint() {
  const hint = view?.position.moves.find(({ move }) => move === view?.position.hint);
  if (!view || !hint) return;
  chosen = [];
  showMoves(view);
  for (const [button, moves] of buttons) button.classList.toggle("hinted", moves.includes(hint));
  const button = make("button", { onclick: () => play(hint.move) }, hint.words);
  part("notice").replaceChildren("No move beats this strategy. To hold out, try ", button);
  button.focus();
}

/** @param {Section} section */
function showSection({ text, items, pictures }) {
  part("strategy").append(
    make("p", {}, text),
    make("pre", { hidden: items.length === 0 }, items.join("\n")),
    ...pictures.map((picture) => make("img", { src: pictureUrl(picture.svg), alt: picture.text })),
  );
}

function begin() {
  document.title = part("answer").textContent = data.answer;
  part("key").textContent = data.key;
  data.sections.forEach(showSection);
  part("parameters").append(...data.names.map((name, i) => field(name, line.parameters[i])));
  part("side").append(...data.sides.map((name) => make("option", { value: name, selected: name === line.side }, name)));
  part("parameters").hidden = data.names.length === 0;
  part("side-label").hidden = data.sides.length < 2;
  part("setup").hidden = data.names.length === 0 && data.sides.length < 2;
  part("explore-label").hidden = data.saved !== null;

  part("setup").onsubmit = (event) => {
    event.preventDefault();
    const side = data.sides.length < 2 ? line.side : control("side").value;
    go({ parameters: typedIn("parameters"), side, moves: [], explore: false });
  };
  part("entry").onsubmit = async (event) => {
    event.preventDefault();
    await play(typedIn("fields").join(","));
    part("fields").querySelector("input")?.focus();
  };
  part("undo").onclick = () => go({ ...line, moves: line.moves.slice(0, -1) });
  part("restart").onclick = () => go({ ...line, moves: [] });
  part("hint").onclick = showHint;
  part("explore").onchange = () =>
    go(line.explore ? match : { ...line, explore: true, moves: view?.played.map(({ move }) => move) ?? [] });
  part("areas").onkeydown = moveFocus;
  part("play").onkeydown = (event) => {
    if (event.key !== "Escape" || !view) return;
    chosen = [];
    showMoves(view);
  };
  go(line);
}

begin();
