// Keeps the editor, the view, the drafts and the address in step. Whatever is opened has an entry in the browser's
// history. Its first edit adds one more, which later edits replace, so Back leads to what was opened.

import {defaultChance, excessOf, fragmentOf, readFragment} from './address.js';
import {byId, element, setText} from './dom.js';
import {Drafts} from './drafts.js';
import {Editor} from './editor.js';
import {hideNotice, showNotice} from './notice.js';
import {ProblemList} from './problems.js';
import {View} from './view.js';

/** @typedef {{name: string, title: string, about: string, text: string}} Recipe */
/** @typedef {import('./drafts.js').Draft} Draft */

const firstRecipe = 'double_spiral';
const typingPauseMs = 300;

export class Lab {
    #editor = new Editor(() => this.#onEdit());
    #problems = new ProblemList(this.#editor);
    #drafts = new Drafts();
    #menu = byId('recipes', HTMLSelectElement);
    #recipes;
    /** @type {Recipe | undefined} Set while the text is a recipe's, unchanged. */
    #recipe;
    /** @type {Draft | undefined} */
    #draft;
    #opened = false;
    /** Whether the view has been given the editor's text. */
    #sent = false;
    /** Whether the next change of the address must keep the present entry of the history. */
    #keepEntry = false;
    /** The fragment that was last read or written. If the address has another, the user has just gone there. */
    #fragment = '';
    /** Reading and writing a fragment take a while, so they go in turn. */
    #turn = Promise.resolve();
    #timer = 0;

    /** @param {{table: string, recipes: Recipe[]}} cookbook */
    constructor({table, recipes}) {
        this.#recipes = recipes;
        this.view = new View(table, {
            onReport: (report) => this.#sent && this.#problems.show(report.problems, report.hasPattern),
            onChance: () => this.#settleSoon(),
        });
        this.#menu.addEventListener('change', () => this.#choose(this.#menu.value));
        byId('copy', HTMLElement).addEventListener('click', () => this.#copyLink());
        byId('source', HTMLElement).addEventListener('keydown', (event) => this.#onEditorKey(event));
        addEventListener('hashchange', () => this.#inTurn(() => this.#openAddress()));
        addEventListener('storage', () => this.#listChoices());
        addEventListener('beforeunload', (event) => this.#drafts.allStored() || event.preventDefault());
        this.#inTurn(() => this.#openAddress());
    }

    /** @param {() => Promise<void>} job */
    #inTurn(job) {
        this.#turn = this.#turn.then(job).catch((error) => showNotice(`The address was not updated: ${error.message}`));
    }

    async #openAddress() {
        clearTimeout(this.#timer);
        this.#fragment = location.hash;
        try {
            const link = location.hash ? await readFragment(location.hash) : {recipe: firstRecipe, ...defaultChance};
            const text = link.text ?? this.#recipes.find(({name}) => name === link.recipe)?.text;
            if (text === undefined) throw new Error('the cookbook has no recipe of that name');
            this.view.chance = link;
            this.#open(text);
        } catch (error) {
            if (!this.#opened) this.#open(this.#recipes.find(({name}) => name === firstRecipe)?.text ?? '');
            this.#send();
            showNotice(`This link cannot be opened: ${/** @type {Error} */ (error).message}.`);
        }
    }

    /** @param {string} choice A recipe's name or a draft's key. */
    #choose(choice) {
        const chosen = this.#recipes.find(({name}) => name === choice) ?? this.#drafts.list().find(({key}) => key === choice);
        if (!chosen) return;
        this.#writeAddress();
        this.#open(chosen.text);
        this.#keepEntry = true;
        this.#writeAddress();
    }

    /** @param {string} text */
    #open(text) {
        const left = this.#draft;
        this.#editor.text = text;
        this.#recipe = this.#recipes.find((recipe) => recipe.text === text);
        this.#draft = this.#recipe ? undefined : this.#drafts.list().find((draft) => draft.text === text);
        this.#opened = true;
        this.#keepEntry = false;
        this.#sent = false;
        this.#send();
        this.view.restart();
        this.#listChoices();

        const about = (this.#recipe?.about ?? '').split('`').map((part, i) => (i % 2 ? element('code', '', part) : part));
        byId('about', HTMLElement).replaceChildren(...about.filter(Boolean));
        setText('copy', 'Copy link');
        hideNotice();
        if (left && left.key !== this.#draft?.key) {
            showNotice('Your edits are kept, under Drafts in the list.', {restore: () => this.#choose(left.key)});
        }
    }

    #listChoices() {
        /** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement[]} */
        const group = (label, options) => (options.length ? [Object.assign(element('optgroup', '', ...options), {label})] : []);
        const drafts = this.#drafts.list().map(({key, title, time}) => {
            const when = new Date(time).toLocaleString([], {month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric'});
            return new Option(`${title}, edited ${when}`, key);
        });
        this.#menu.replaceChildren(
            ...(this.#recipe || this.#draft ? [] : [new Option('Shared pattern', '')]),
            ...group('Recipes', this.#recipes.map(({title, name}) => new Option(title, name))),
            ...group('Drafts', drafts));
        this.#menu.value = this.#draft?.key ?? this.#recipe?.name ?? '';
    }

    #onEdit() {
        const {text} = this.#editor;
        // Another tab may have this draft open too, and have changed it.
        const stored = this.#drafts.list().find(({key}) => key === this.#draft?.key);
        if (this.#draft && stored?.text === this.#draft.text) {
            this.#draft = this.#drafts.save(this.#draft, text);
        } else {
            this.#keepEntry = true;
            this.#draft = this.#drafts.add(this.#draft?.title ?? this.#recipe?.title ?? 'Shared pattern', text);
            this.#recipe = undefined;
            this.#listChoices();
            hideNotice();
        }
        this.#sent = false;
        this.#settleSoon();
    }

    /** @param {KeyboardEvent} event */
    #onEditorKey(event) {
        if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
            this.#send();
            this.view.restart();
        } else if (event.key === 'F8') {
            this.#problems.goToNext();
        } else {
            return;
        }
        event.preventDefault();
    }

    #settleSoon() {
        setText('copy', 'Copy link');
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(() => {
            this.#send();
            this.#writeAddress();
        }, typingPauseMs);
    }

    #send() {
        if (this.#sent) return;
        this.#problems.expire();
        const excess = excessOf(this.#editor.text);
        this.#sent = !excess;
        if (this.#sent) this.view.play(this.#editor.text);
        else this.#problems.show([{kind: 'error', line: 0, column: 0, cause: `This page cannot play it: ${excess}.`}], false);
    }

    #link() {
        return {text: this.#editor.text, recipe: this.#recipe?.name, ...this.view.chance};
    }

    #writeAddress() {
        clearTimeout(this.#timer);
        const link = this.#link();
        if (excessOf(link.text)) return;
        const method = this.#keepEntry ? 'pushState' : 'replaceState';
        this.#keepEntry = false;
        this.#inTurn(async () => {
            const fragment = await fragmentOf(link);
            if (location.hash !== this.#fragment || fragment === this.#fragment) return;
            history[method](null, '', fragment);
            this.#fragment = location.hash;
        });
    }

    async #copyLink() {
        const excess = excessOf(this.#editor.text);
        if (excess) return showNotice(`There is no link: ${excess}.`);
        const link = new URL(await fragmentOf(this.#link()), location.href).href;
        try {
            await navigator.clipboard.writeText(link);
            setText('copy', 'Copied');
        } catch {
            showNotice('The browser does not let this page copy. Here is the link:', {link});
        }
    }
}
