// A text area, which gives undo, selection and input methods, over a coloured copy of the lines that are in view.

import {byId, element} from './dom.js';
import {highlighted, indexOfColumn} from './highlight.js';

/** @typedef {import('./view.js').Problem} Problem */

const indent = '    ';

export class Editor {
    #area = byId('source', HTMLTextAreaElement);
    #lineHeight = parseFloat(getComputedStyle(this.#area).lineHeight);
    #lines = [''];
    /** @type {Problem[]} */
    #problems = [];
    /** False for one who is only tabbing through the page, or has pressed Esc. */
    #tabIndents = false;

    /** @param {() => void} onEdit */
    constructor(onEdit) {
        const area = this.#area;
        area.addEventListener('input', () => {
            this.#tabIndents = true;
            this.#readText();
            onEdit();
        });
        area.addEventListener('keydown', (event) => this.#onKey(event));
        area.addEventListener('click', () => (this.#tabIndents = true));
        area.addEventListener('blur', () => (this.#tabIndents = false));
        area.addEventListener('scroll', () => this.#draw());
        new ResizeObserver(() => this.#draw()).observe(area);
    }

    get text() {
        return this.#area.value;
    }

    set text(text) {
        this.#area.value = text;
        this.#area.setSelectionRange(0, 0);
        this.#area.scrollTo(0, 0);
        this.#readText();
    }

    /** @param {Problem[]} problems They stay marked until the text changes. */
    mark(problems) {
        this.#problems = problems;
        this.#draw();
    }

    /** @param {Problem} problem */
    goTo(problem) {
        const area = this.#area;
        const row = this.#rowOf(problem);
        const start = this.#lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, 0);
        const caret = start + indexOfColumn(this.#lines[row], problem.column);
        area.setSelectionRange(caret, caret);
        area.focus();
        area.scrollTo(0, (row + 1) * this.#lineHeight - area.clientHeight / 2);
        this.#draw();
        const mark = document.querySelector(`#colours [data-line="${row + 1}"] mark`);
        if (mark instanceof HTMLElement && mark.offsetLeft > 0.9 * area.clientWidth) {
            area.scrollLeft = mark.offsetLeft - area.clientWidth / 2;
        }
    }

    /** @param {Problem} problem */
    #rowOf(problem) {
        return Math.min(Math.max(problem.line, 1), this.#lines.length) - 1;
    }

    #readText() {
        this.#lines = this.text.split('\n');
        byId('gutter', HTMLElement).style.setProperty('--digits', String(Math.max(String(this.#lines.length).length, 2)));
        this.mark([]);
    }

    #draw() {
        const {scrollTop, scrollLeft, clientHeight} = this.#area;
        const first = Math.max(Math.floor(scrollTop / this.#lineHeight) - 1, 0);
        const shown = this.#lines.slice(first, first + Math.ceil(clientHeight / this.#lineHeight) + 2);
        const numbers = byId('numbers', HTMLElement);
        const colours = byId('colours', HTMLElement);
        numbers.replaceChildren();
        colours.replaceChildren();
        shown.forEach((line, i) => {
            const problem = this.#problems.find((one) => one.line > 0 && this.#rowOf(one) === first + i);
            const copy = element('div', problem?.kind ?? '', ...highlighted(line, problem?.column));
            copy.dataset.line = String(first + i + 1);
            colours.append(copy);
            numbers.append(element('div', copy.className, copy.dataset.line));
        });
        const top = first * this.#lineHeight - scrollTop;
        numbers.style.translate = `0 ${top}px`;
        colours.style.translate = `${-scrollLeft}px ${top}px`;
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        if (event.isComposing || event.ctrlKey || event.altKey || event.metaKey) return;
        if (event.key === 'Escape') {
            this.#tabIndents = false;
        } else if (event.key === 'Enter') {
            event.preventDefault();
            const before = this.text.slice(this.#lineStart(), this.#area.selectionStart);
            this.#type(`\n${before.match(/^[ \t]*/)?.[0]}${before.trimEnd().endsWith('{') ? indent : ''}`);
        } else if (event.key === 'Tab' && this.#tabIndents) {
            event.preventDefault();
            this.#changeIndent(event.shiftKey);
        } else if (event.key === '}' && /^( {4})+$/.test(this.text.slice(this.#lineStart(), this.#area.selectionStart))) {
            this.#area.selectionStart -= indent.length;
        }
    }

    #lineStart() {
        return this.text.slice(0, this.#area.selectionStart).lastIndexOf('\n') + 1;
    }

    /** @param {boolean} outwards */
    #changeIndent(outwards) {
        const area = this.#area;
        const {selectionStart, selectionEnd} = area;
        if (!outwards && selectionStart === selectionEnd) return this.#type(indent);
        const start = this.#lineStart();
        const lineEnd = `${this.text}\n`.indexOf('\n', Math.max(selectionStart, selectionEnd - 1));
        const old = this.text.slice(start, lineEnd);
        const lines = outwards ? old.replace(/^( {1,4}|\t)/gm, '') : old.replace(/^(?=.)/gm, indent);
        if (lines === old) return;
        area.setSelectionRange(start, lineEnd);
        this.#type(lines);
        const caret = Math.max(start, selectionStart + lines.length - old.length);
        if (selectionStart === selectionEnd) area.setSelectionRange(caret, caret);
        else area.setSelectionRange(start, start + lines.length);
    }

    /** @param {string} text It replaces the selection. No other way of doing that can be undone. */
    #type(text) {
        document.execCommand('insertText', false, text);
    }
}
