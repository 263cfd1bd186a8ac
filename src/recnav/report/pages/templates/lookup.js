// Users' text enters the page only through textContent.
const data = JSON.parse(document.getElementById("lookup-data").textContent);
const [box, hits, card] = ["lookup-box", "lookup-hits", "lookup-card"].map((id) => document.getElementById(id));
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const keys = data.ids.map((id, item) => fold(`${data.titles[item]} ${id}`));
const places = new Map(data.ids.map((id, item) => [id, item]));
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function addName(parent, item) {
  add(parent, "bdi", data.titles[item] || data.ids[item]);
  if (data.titles[item]) add(parent, "small", ` id ${data.ids[item]}`);
}

function addLink(list, item) {
  const row = add(list, "li");
  const link = add(row, "a");
  link.href = `#item=${encodeURIComponent(data.ids[item])}`;
  addName(link, item);
  return row;
}

function search() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  const fitting = words.length ? [...keys.keys()].filter((item) => words.every((word) => keys[item].includes(word))) : [];
  const exact = places.get(box.value.trim());
  const found = exact === undefined ? fitting : [exact, ...fitting.filter((item) => item !== exact)];
  hits.replaceChildren();
  found.slice(0, 8).forEach((item) => addLink(hits, item));
  if (words.length && !found.length) add(hits, "li", "No item on this page fits.");
  if (found.length > 8) add(add(hits, "li"), "small", `and ${counted(found.length - 8, "other")}`);
}

function addPath(item) {
  const depth = data.depths[item];
  add(card, "p", depth < 0 ? `It cannot be reached from ${data.origin}.` : `It is ${counted(depth, "click")} from ${data.origin}:`);
  if (depth < 0) return;
  const path = [item];
  while (path.length < 20 && data.parents[path[0]] >= 0) path.unshift(data.parents[path[0]]);
  const list = add(card, "ol");
  list.start = data.depths[path[0]];
  path.forEach((page) => addLink(list, page));
  if (list.start) add(add(card, "p"), "small", "recnav explain has the start of this path.");
}

function show() {
  if (!location.hash.startsWith("#item=")) return;
  const item = places.get(new URLSearchParams(location.hash.slice(1)).get("item"));
  card.replaceChildren();
  if (item === undefined) return;
  hits.replaceChildren();
  const heading = add(card, "h3");
  addName(heading, item);
  addPath(item);
  const columns = add(card, "div");
  columns.className = "pair";
  data.relations.forEach(({ label, counts, items, ranks }, place) => {
    if (!counts[item] && place > 1) return;
    const column = add(columns, "div");
    add(column, "h4", `${label}: ${counted(counts[item], "item")}`);
    const list = add(column, "ul");
    items[item].forEach((other, at) => add(addLink(list, other), "small", ranks ? `, at rank ${ranks[item][at]}` : ""));
    const more = counts[item] - items[item].length;
    if (more) add(add(list, "li"), "small", `and ${more.toLocaleString("en")} more`);
  });
  heading.tabIndex = -1;
  heading.focus();
}

box.addEventListener("input", search);
box.addEventListener("keydown", (event) => event.key === "Enter" && hits.querySelector("a")?.click());
addEventListener("hashchange", show);
document.getElementById("lookup-form").hidden = false;
show();
