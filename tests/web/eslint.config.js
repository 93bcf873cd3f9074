'use strict';

const globals = require('globals');

module.exports = [
    require('@eslint/js').configs.recommended,
    {
        languageOptions: {sourceType: 'script', globals: globals.browser},
        rules: {
            eqeqeq: 'error',
            'no-unused-vars': ['error', {argsIgnorePattern: '^_', caughtErrorsIgnorePattern: '^_'}],
            // Text must never become markup or code.
            'no-eval': 'error',
            'no-restricted-properties':
                ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({property}))],
        },
    },
    {files: ['demos/lab/web/**'], languageOptions: {sourceType: 'module'}},
    {files: ['demos/site/server.js', 'tests/web/**'], languageOptions: {sourceType: 'commonjs', globals: globals.node}},
];
