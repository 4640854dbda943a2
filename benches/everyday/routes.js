// Measures short arrays used as records, a Queue, IIf, and callbacks from GetRef: distances across a map, then sorted.
"use strict";
const SCALE = 50;
const SIZE = 60;
const moves = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const grid = () => Array.from({ length: SIZE }, () => new Array(SIZE).fill(false));
const isFar = (place) => place.steps > SIZE && place.steps % 4 === 0;
const byColumn = (first, second) => (first.x === second.x ? first.y - second.y : first.x - second.x);

function explore(walls, isWanted) {
  const found = [], seen = grid(), waiting = [{ x: 0, y: 0, steps: 0 }];
  seen[0][0] = true;
  while (waiting.length > 0) {
    const place = waiting.shift();
    if (isWanted(place)) found.push(place);
    for (const move of moves) {
      const x = place.x + move[0], y = place.y + move[1];
      if (x >= 0 && y >= 0 && x < SIZE && y < SIZE && !seen[x][y] && !walls[x][y]) {
        seen[x][y] = true;
        waiting.push({ x, y, steps: place.steps + 1 });
      }
    }
  }
  return found;
}

function sort(list, compare) {
  for (const gap of [57, 23, 10, 4, 1]) {
    for (let i = gap; i < list.length; i++) {
      const held = list[i];
      let j = i;
      for (; j >= gap && compare(list[j - gap], held) > 0; j -= gap) list[j] = list[j - gap];
      list[j] = held;
    }
  }
}

let seed = 1, total = 0, middle;
for (let pass = 1; pass <= SCALE; pass++) {
  const map = grid();
  for (let i = 1; i <= 600; i++) {
    seed = (seed * 75 + 74) % 65537;
    if (seed % SIZE > 0) map[seed % SIZE][Math.trunc(seed / SIZE) % (SIZE - 1)] = true;
  }
  const far = explore(map, isFar);
  sort(far, byColumn);
  middle = far[(far.length - 1) >> 1];
  total = (total * 3 + middle.x + middle.y + middle.steps) % 1000003;
}
console.log(`${total} ${middle.x > middle.y ? "east" : "south"}`);
