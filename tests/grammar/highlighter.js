'use strict';

// Loads the extension's grammar as VS Code does: through its package.json, with VS Code's own tokeniser.

const fs = require('node:fs');
const path = require('node:path');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

const checkout = path.join(__dirname, '../..');
const extension = path.join(checkout, 'demos/lab/vscode');

/** @typedef {{text: string, scope: string, line: number}} Token Its scope is '' if it has none. */
/** @typedef {(source: string) => Token[]} Highlighter Gives every token but the blanks. */

/** @type {(file: string) => any} */
const readExtensionFile = (file) => JSON.parse(fs.readFileSync(path.join(extension, file), 'utf8'));

/** @returns {Promise<Highlighter>} */
async function loadHighlighter() {
    await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
    const [entry] = readExtensionFile('package.json').contributes.grammars;
    const registry = new textmate.Registry({
        onigLib: Promise.resolve(oniguruma),
        loadGrammar: async () => readExtensionFile(entry.path),
    });
    const grammar = await registry.loadGrammar(entry.scopeName);
    return (source) => {
        let state = textmate.INITIAL;
        return source.split(/\r?\n/).flatMap((text, index) => {
            const {tokens, ruleStack} = grammar.tokenizeLine(text, state);
            state = ruleStack;
            return tokens.map((token) => ({
                text: text.slice(token.startIndex, token.endIndex).trim(),
                scope: (token.scopes.slice(1).at(-1) ?? '').replace(/\.shmup$/, ''),
                line: index + 1,
            })).filter((token) => token.text !== '');
        });
    };
}

module.exports = {checkout, loadHighlighter, readExtensionFile};
