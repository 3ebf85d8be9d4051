import { wrapperRules } from './wrapper-rules.js';

wrapperRules('/usr/bin:/bin');
