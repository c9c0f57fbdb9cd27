// What is wrong with the look of the page, as a list of sentences.
() => {
  const faults = new Set();
  const say = (what, element) => faults.add(`${what}: ${element.outerHTML.slice(0, 120)}`);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".sr");
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => isShown(e) && !e.closest(".proof, .note, .prose p"));

  if (document.documentElement.scrollWidth > innerWidth) faults.add("wider than the screen");
  for (const control of shown("a[href], button, summary, input:not([type=hidden])")) {
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) say("small", control);
  }
  for (const part of shown(".key > span, .btn, .seats li, .bar h1, td, th")) {
    if (part.scrollWidth > part.clientWidth + 1) say("overflows", part);
  }
  for (const input of shown("input[inputmode]")) {
    if (input.scrollWidth > input.clientWidth + 1) say("clipped", input);
  }

  const range = new Range();
  function boxes(text, start = 0, end = text.length) {
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((box) => box.width > 0.5);
  }
  function breaks(text, pattern) {
    return [...text.data.matchAll(pattern)].some((match) => {
      const [first, ...rest] = boxes(text, match.index, match.index + match[0].length);
      return rest.some((box) => box.top > first.top + first.height / 2);
    });
  }
  // A font's box is taller than its letters, so only the middle of it counts.
  const ink = ({ left, right, top, bottom, height }) => ({ left: left + 1, right: right - 1, top: top + height / 4, bottom: bottom - height / 4 });
  const holds = (a, b) => a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  const seen = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!text.data.trim() || !isShown(element) || getComputedStyle(element).clipPath !== "none") continue;
    if (/<\/\w+>|%\(\w+\)s/.test(text.data)) say("shows its source", element);
    if (breaks(text, /[−+]?\d([\u202f.,]?\d)*/g)) say("breaks a figure", element);
    if (element.closest(".key > span, .btn, .who, bdi") && breaks(text, /[^\s-]+/g)) say("breaks a word", element);
    // A table's title may end in an ellipsis, and cards lie on each other.
    if (element.closest(".bar .clip, .card")) continue;
    const lines = boxes(text).map(ink);
    let layer = null; // What scrolls or sticks passes under or over the rest.
    for (let box = element; box && !layer; box = box.parentElement) {
      const { overflow, position } = getComputedStyle(box);
      if (/hidden|clip/.test(overflow) && !lines.every((line) => holds(box.getBoundingClientRect(), line))) say("clipped", element);
      if (/auto|scroll/.test(overflow) || /sticky|fixed/.test(position)) layer = box;
    }
    for (const other of seen) {
      if (other.layer === layer && lines.some((a) => other.lines.some((b) => meet(a, b)))) say(`overlaps "${other.text.data.trim()}"`, element);
    }
    seen.push({ text, lines, layer });
  }
  return [...faults];
}
