'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {test} = require('node:test');

const {checkout, loadHighlighter, readExtensionFile} = require('./highlighter.js');

const highlighter = loadHighlighter();

/** @type {(folder: string, ending: string) => string[]} Paths are relative to the checkout. */
const filesUnder = (folder, ending) =>
    fs.readdirSync(path.join(checkout, folder), {withFileTypes: true}).flatMap((entry) => {
        const file = path.join(folder, entry.name);
        if (entry.isDirectory()) return filesUnder(file, ending);
        return file.endsWith(ending) ? [file] : [];
    });

/** @type {(file: string) => string} */
const read = (file) => fs.readFileSync(path.join(checkout, file), 'utf8').replaceAll('\r\n', '\n');

/** @returns {{file: string, source: string}[]} A block of the manual keeps the numbers of its lines. */
function everyPattern() {
    const blocks = ['README.md', ...filesUnder('docs', '.md')].flatMap((file) =>
        [...read(file).matchAll(/^```pattern\n([^]*?)^```/gm)].map((block) => ({
            file,
            source: '\n'.repeat(block.input.slice(0, block.index).split('\n').length) + block[1],
        })));
    const files = ['demos', 'docs', 'tests'].flatMap((folder) => filesUnder(folder, '.pattern'));
    assert.ok(blocks.length >= 10 && files.length >= 3);
    return [...blocks, ...files.map((file) => ({file, source: read(file)}))];
}

/**
 * Checks the scope of each token that is marked as «text scope».
 * @param {string[]} examples
 */
async function expectScopes(examples) {
    const highlight = await highlighter;
    const mark = /«([^»]*) ([\w.-]+)»/g;
    /** @type {(text: string) => string} */
    const squeezed = (text) => text.replace(/\s/g, '');
    for (const example of examples) {
        const scopes = highlight(example.replace(mark, '$1'))
            .flatMap((token) => Array(squeezed(token.text).length).fill(token.scope));
        for (const {1: text, 2: scope, index} of example.matchAll(mark)) {
            const start = squeezed(example.slice(0, index).replace(mark, '$1')).length;
            const found = new Set(scopes.slice(start, start + squeezed(text).length));
            assert.deepEqual([...found], [scope], `'${text}' in: ${example}`);
        }
    }
}

test('the extension gives .pattern files the grammar and their comment sign', () => {
    const {languages: [language], grammars: [grammar]} = readExtensionFile('package.json').contributes;
    assert.deepEqual(language.extensions, ['.pattern']);
    assert.equal(grammar.language, language.id);
    assert.equal(readExtensionFile(grammar.path).scopeName, grammar.scopeName);
    assert.equal(readExtensionFile(language.configuration).comments.lineComment, '#');
});

test('every token of the manual\'s patterns and of the pattern files has the scope of its kind', async () => {
    const highlight = await highlighter;
    /** @type {[RegExp, RegExp][]} The first that fits a token's text gives the scopes that it may have. */
    const kinds = [
        [/^#/, /^comment\./],
        [/^"/, /^string\./],
        [/^\.?\d/, /^constant\.numeric/],
        [/^(let|var|pattern)$/, /^storage\./],
        [/^(if|else|loop|repeat|while|for|wait|until|task|fire|toward|over|with)$/, /^keyword\./],
        [/^\w+$/, /^(keyword|storage|support|variable|entity|constant\.language)/],
        [/^\W+$/, /^(keyword\.operator|punctuation)/],
    ];
    for (const {file, source} of everyPattern()) {
        const tokens = highlight(`${source}\nvanish`);
        for (const {text, scope, line} of tokens) {
            const allowed = kinds.find(([spelling]) => spelling.test(text))?.[1];
            assert.ok(allowed?.test(scope), `${file}:${line}: '${text}' has the scope '${scope}'`);
        }
        assert.equal(tokens.at(-1)?.scope, 'keyword.other.action', `${file}: something is left open`);
    }
});

test('statements, options, names and literals', () => expectScopes([
    '«import keyword.control.import» «"kit/#1.pattern" string.quoted.double» «# "a" 1 comment.line.number-sign»',
    '«pattern storage.type» «burst entity.name.function»(«speed variable.parameter», «n variable.parameter» = 2) {}',
    '«function storage.type» «way entity.name.function»(i) { «return keyword.control» «pow support.function»(2, i) }',
    '«command storage.type» «shake entity.name.function»; «value storage.type» «enemies variable.other»',
    '«for keyword.control» i «in keyword.control» «0 constant.numeric»«.. keyword.operator»«10 constant.numeric» {}',
    'let a = «1.5e-3 constant.numeric» + «.5 constant.numeric» «? keyword.operator» «true constant.language» : 0',
    '«ring keyword.other.action» 8 «rice variable.other» «speed keyword.other.option» «speed support.variable»',
    'fire «radius keyword.other.option» «radius variable.other» with «curl entity.name.function»',
    'fire «set keyword.other.option» «tint variable.other.property» = 1, # why\n  «scale variable.other.property» = 2',
    'task «move keyword.other.action» «to keyword.other.option» 1, 2 over 9 ease «in support.constant.easing»',
    'if a «and keyword.operator.word» «at variable.other» {} «else keyword.control» «if keyword.control» b {}',
    '«each keyword.other.action» «my keyword.other.option» «where keyword.other.option» tag = 1 with { «go entity.name.function» }',
    '«teleport keyword.other.action» (1 + 2), 3; «become keyword.other.action» orb; «set keyword.other.action» tag = 1',
]));

test('a word that is not reserved is a name where its line shows that', () => expectScopes(
    ['function', 'import', 'teleport', 'become', 'set', 'each', 'where', 'my'].flatMap((word) => {
        const [name, call] = [`«${word} variable.other»`, `«${word} entity.name.function»`];
        return [
            `var ${name} = 1; ${name} += ${name} * 2; ${name}[0] = 3`,
            `for ${name} in [${name},\n${name} - 1] { wait ${name} }`,
            `ring ${name} speed ${name} toward 1 +\n    ${name} - 2`,
            `fire ${name} speed 2`,
            `pattern ${call} { ${call}(1, 2); ${call} }`,
        ];
    })));

test('what the compiler cannot read is marked, and spoils no later line', () => expectScopes([
    'wait «3x invalid.illegal»; «@ invalid.illegal» «// note invalid.illegal»',
    'fire «"rice invalid.illegal»\n«wait keyword.control» 1',
    'if (a { «wait keyword.control» 1 }',
]));

test('the grammar knows every word of the compiler', async () => {
    const highlight = await highlighter;
    // The compiler's texts of one word are words of the language, but for these names and parts of messages.
    const others = ['main', 'path', 'rotation', 'shot', 'actor'];
    const sources = filesUnder('libshmup/src/script/compiler', 'pp').map(read).join('\n').replace(/^\s*\/\/.*/gm, '');
    const words = new Set([...sources.matchAll(/"([a-z][a-z0-9_]*)"/g)].map((match) => match[1]));
    assert.ok(words.size > 80);

    const places = ['@ a', '@ "a"', 'wait @', 'wait @(1)', 'fire @ a = 1', 'speed 1 over 2 ease @', 'each @ a'];
    /** @type {(word: string) => boolean} */
    const isKnown = (word) => places.some((place) => highlight(place.replace('@', word)).some(
        (token) => token.text === word && /^(keyword|storage|support|constant)\./.test(token.scope)));
    assert.ok(!isKnown('juggle'));
    assert.deepEqual([...words].filter((word) => !others.includes(word) && !isKnown(word)), [],
        'add these to pattern.tmLanguage.json or, if they are not words of the language, to `others`');
});
