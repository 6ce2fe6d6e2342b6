"use strict";
// Turns pages and compares typed numbers. Every number and picture was made beforehand.
const get = (id) => document.getElementById(id);
const tracks = JSON.parse(get("tracks").textContent);
const pieces = document.querySelectorAll("template");
const filled = {}; // the piece that each slot holds
const chosen = {}; // for each tab, the track last shown under it
let track = tracks.find((each) => each.first);
let asked = 0; // how many of this frame's questions are answered

const frame = () => track.frames[track.at];
const inGuide = () => frame().guide !== null;
const question = () => (inGuide() || get("predict").checked ? frame().asks[asked] : undefined);

function fill(slot, piece) {
  if (filled[slot] === piece) return;
  filled[slot] = piece;
  get(slot).replaceChildren(piece === null ? "" : pieces[piece].content.cloneNode(true));
}

function fillChart() {
  fill("chart", frame().chart[get("chart").clientWidth < 580 ? 0 : 1]);
}

function markBottle() {
  const list = get("bottles");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = list.querySelector("ol").children[frame().bottle];
  row?.setAttribute("aria-current", "true");
  list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.clientHeight) / 2 : 0;
}

function say(reply, wrong, more = "") {
  get("reply").textContent = reply;
  get("reply").className = wrong ? "wrong" : "";
  get("said").textContent = `${reply} ${more}`;
}

function ask() {
  const open = question();
  const following = track.frames[track.at + 1];
  const typing = get("question").contains(document.activeElement);
  get("question").hidden = !open;
  get("prompt").textContent = open ? open.prompt : "";
  get("answer").value = "";
  get("next").textContent = open ? "Show me" : following ? following.arrive : "Start again";
  get("next").classList.toggle("main", !open && !get("guide").querySelector("button"));
  if (typing) get(open ? "answer" : "next").focus();
}

function show(at, reply = "") {
  const focused = document.activeElement;
  track.at = at;
  chosen[track.tab] = track;
  asked = 0;
  filled.card = undefined; // answers may have been written into it
  for (const slot of ["guide", "card", "bottles", "status"]) fill(slot, frame()[slot]);
  get("guiding").hidden = !inGuide();
  get("shown").classList.toggle("about-chart", frame().about_chart);
  const host = get(inGuide() ? "guiding" : "working");
  if (get("asking").parentNode !== host) host.append(get("asking"));
  get("back").setAttribute("aria-disabled", at === 0);
  get("stops").value = [...get("stops").options].filter((stop) => stop.value <= at).pop()?.value;
  fillChart();
  markBottle();
  ask();
  say(reply, false, `${frame().said} ${inGuide() ? "" : get("prompt").textContent}`);
  if (!focused.isConnected) get("next").focus();
}

function open(wanted) {
  // Another rate opens at the same step, or the last one before it that it has.
  if (wanted.tab === track.tab && wanted !== track) {
    const { position, arrive } = frame();
    const earlier = wanted.frames.filter((each) => each.position <= position);
    const same = earlier.find((each) => each.position === position && each.arrive === arrive);
    const ended = track.at === track.frames.length - 1;
    wanted.at = ended ? wanted.frames.length - 1 : wanted.frames.indexOf(same ?? earlier.pop());
  }
  track = wanted;
  const stops = track.frames.flatMap((each, at) => (each.stop ? new Option(each.stop, at) : []));
  get("stops").replaceChildren(...stops);
  for (const button of get("tabs").children) {
    button.setAttribute("aria-pressed", button.textContent === track.tab);
  }
  for (const button of get("rates").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.textContent === track.rate);
  }
  get("rates").hidden = !track.rate;
  get("bar").hidden = track.frames.length === 1 && track.frames[0].guide === null;
  get("predicting").hidden = track.frames[0].guide !== null;
  show(track.at ?? 0);
}

function give(praise) {
  const { shown, reply } = question();
  if (asked + 1 === frame().asks.length) {
    show(track.at + 1, inGuide() ? praise : `${praise} ${reply}`);
    return;
  }
  get("card").querySelectorAll("td.change")[asked++].textContent = shown;
  ask();
  say(`${praise} ${reply}`, false, question().prompt);
}

function forward() {
  if (question()) give("");
  else show((track.at + 1) % track.frames.length);
  // On a touch screen, a keyboard would spring up over the step that is to be read.
  if (question() && !matchMedia("(pointer: coarse)").matches) get("answer").focus();
  // Someone who has scrolled down to watch the chart is left there, unless there is text to read.
  const card = get(inGuide() ? "guiding" : "working");
  if (inGuide() || card.getBoundingClientRect().top > 0) card.scrollIntoView({ block: "nearest" });
}

function back() {
  if (track.at > 0) show(track.at - 1);
}

// 0,5 and 1/2 and −$1,250.50 are all numbers.
function read(typed, currency) {
  const plain = typed.replace(currency.trim(), "").replace(/[\s\p{Sc}]/gu, "");
  const parts = plain.replace(/[−–]/g, "-").split("/").map((part) => {
    const grouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(part);
    const digits = part.replace(/,/g, grouped ? "" : ".");
    return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
  });
  return parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
}

function check(event) {
  event.preventDefault();
  const { bands, method, currency } = question();
  const typed = read(get("answer").value, currency);
  const band = bands.find(([low, high]) => low <= typed && typed <= high);
  if (band && !band[2]) {
    give("Right.");
    return;
  }
  const unread = "Type a number, such as 12, -0.5 or 1/2.";
  say(!Number.isFinite(typed) ? unread : band ? band[2] : method, true);
  get("answer").focus();
  get("answer").select();
}

function addButton(parent, text, act) {
  const button = get(parent).appendChild(document.createElement("button"));
  button.textContent = text;
  button.onclick = act;
}

for (const each of tracks) {
  if (each.first) addButton("tabs", each.tab, () => open(chosen[each.tab] ?? each));
  if (each.rate) addButton("rates", each.rate, () => open(each));
}
get("tabs").hidden = get("tabs").children.length === 1;
get("next").onclick = forward;
get("back").onclick = back;
get("stops").onchange = () => show(Number(get("stops").value));
get("question").onsubmit = check;
get("predict").onchange = () => show(track.at);
get("guide").onclick = ({ target }) => {
  const hint = target.dataset.hint;
  if (hint) say(hint, true);
  else if (hint === "") show(track.at + 1, "Right.");
};
document.onkeydown = (event) => {
  const move = { ArrowRight: forward, ArrowLeft: back }[event.key];
  const taken = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!move || taken || event.target.matches("#answer, select") || get("bar").hidden) return;
  event.preventDefault();
  move();
};
window.onresize = fillChart;
get("still").remove();
document.querySelector("main").hidden = false;
open(track);
