import {element} from './dom.js';

/** A longer line is left plain, since a span for each of its words would be slow. */
const longestColouredLine = 400;
/** Few words are reserved, so a statement is known by its place: first in a line or a block, and not assigned to. */
const token =
    /(?<comment>#.*)|(?<text>"[^"]*"?)|(?<number>\d+(?:\.\d+)?)|(?<statement>(?<=(?:^|[{;]|\btask)\s*)[A-Za-z_]\w*\b(?!\s*[-+*/]?=))|\w+|[^]/gu;

/**
 * Converts a column, which counts characters from 1, to an index into the string.
 * @param {string} line
 * @param {number} column
 */
export function indexOfColumn(line, column) {
    return Array.from(line).slice(0, Math.max(column - 1, 0)).join('').length;
}

/**
 * @param {string} line
 * @param {number} [column] The word or sign there is marked, or a blank if that is past the line's end.
 * @returns {(string | Node)[]}
 */
export function highlighted(line, column) {
    const marked = column ? indexOfColumn(line, column) : -1;
    if (line.length > longestColouredLine) {
        if (marked < 0) return [line];
        const [word] = line.slice(marked).match(/^(\w+|[^])/u) ?? [' '];
        return [line.slice(0, marked), element('mark', '', word), line.slice(marked + word.length)];
    }
    const parts = Array.from(line.matchAll(token), ({0: word, index = 0, groups = {}}) => {
        if (index <= marked && marked < index + word.length) return element('mark', '', word);
        const kind = Object.keys(groups).find((name) => groups[name]);
        return kind ? element('span', kind, word) : word;
    });
    return marked >= line.length ? [...parts, element('mark', '', ' ')] : parts;
}
