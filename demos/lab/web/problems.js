import {byId, element, setText} from './dom.js';

/** @typedef {import('./view.js').Problem} Problem */

/** A cause can quote a word of the pattern, which can be as long as the pattern. */
const longestCause = 300;

/** The errors and faults, listed under the editor and marked in it. */
export class ProblemList {
    #editor;
    /** @type {Problem[]} */
    #problems = [];
    #shown = '';
    #next = 0;

    /** @param {import('./editor.js').Editor} editor */
    constructor(editor) {
        this.#editor = editor;
    }

    /** After an edit, the next `show` marks the editor again, even with the same problems. */
    expire() {
        this.#shown = '';
    }

    /**
     * @param {Problem[]} problems
     * @param {boolean} playing Whether the view has a good version.
     */
    show(problems, playing) {
        const shown = JSON.stringify([problems, playing]);
        if (shown === this.#shown) return;
        this.#shown = shown;
        this.#problems = problems;
        this.#next = 0;
        this.#editor.mark(problems);

        let summary = 'No errors.';
        if (problems[0]?.kind === 'fault') summary = 'The pattern went wrong as it ran.';
        if (problems[0]?.kind === 'error') summary = `This does not compile.${playing ? ' The last good version plays on.' : ''}`;
        setText('summary', summary);
        byId('summary', HTMLElement).classList.toggle('good', problems.length === 0);
        byId('problems', HTMLElement).replaceChildren(...problems.map((problem) => this.#itemOf(problem)));
    }

    goToNext() {
        if (this.#problems.length > 0) this.#editor.goTo(this.#problems[this.#next++ % this.#problems.length]);
    }

    /** @param {Problem} problem */
    #itemOf(problem) {
        const {kind, line, column, cause} = problem;
        const place = line === 0 ? '' : `Line ${line}${column === 0 ? '' : `, column ${column}`}: `;
        const words = cause.length > longestCause ? `${cause.slice(0, longestCause)}…` : cause;
        const button = element('button', kind, element('b', '', place), words);
        button.addEventListener('click', () => this.#editor.goTo(problem));
        return element('li', '', button);
    }
}
