"use strict";

/** Draws blocks in rows, each below the earlier blocks that lead to it. Edges that go back or skip a row bow out. */
function drawBlocks(blocks) {
  const [WIDTH, HEIGHT, GAP, BOW] = [56, 22, 22, 44];
  const shape = (name, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", name);
    Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
    node.append(...children);
    return node;
  };

  const rowOf = new Map();
  const places = new Map();
  const rows = [];
  for (const block of blocks) {
    const row = rowOf.get(block.number) ?? rows.length;
    rows[row] = (rows[row] ?? 0) + 1;
    places.set(block.number, { row, x: BOW + (rows[row] - 1) * (WIDTH + GAP), y: GAP / 2 + row * (HEIGHT + GAP) });
    block.successors.forEach((next) => rowOf.set(next, Math.max(rowOf.get(next) ?? 0, row + 1)));
  }

  const edge = (from, to) => {
    if (to.row === from.row + 1) {
      return `M${from.x + WIDTH / 2},${from.y + HEIGHT} L${to.x + WIDTH / 2},${to.y}`;
    }
    const [side, bow] = to.row > from.row ? [WIDTH, BOW] : [0, -BOW];
    const [x1, y1, x2, y2] = [from.x + side, from.y + HEIGHT * 0.7, to.x + side, to.y + HEIGHT * 0.3];
    return `M${x1},${y1} C${x1 + bow},${y1 + 8} ${x2 + bow},${y2 - 8} ${x2},${y2}`;
  };

  const graph = shape("svg", {
    class: "graph",
    role: "img",
    "aria-label": blocks.map((block) => `bb.${block.number} leads to ${block.successors.join(", ") || "the end"}`).join("; "),
    width: 2 * BOW + Math.max(0, ...rows) * (WIDTH + GAP),
    height: rows.length * (HEIGHT + GAP),
  });
  const arrow = { id: "arrow", viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: "auto" };
  graph.append(shape("marker", arrow, shape("polygon", { points: "0,0 6,3 0,6" })));
  for (const block of blocks) {
    const place = places.get(block.number);
    graph.append(
      ...block.successors.map((next) => shape("path", { d: edge(place, places.get(next)), "marker-end": "url(#arrow)" })),
      shape("rect", { x: place.x, y: place.y, width: WIDTH, height: HEIGHT, rx: 4, "data-block": block.number }),
      shape("text", { x: place.x + WIDTH / 2, y: place.y + HEIGHT * 0.7 }, `bb.${block.number}`),
    );
  }
  return graph;
}
