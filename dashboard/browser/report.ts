import './theme.js';
import './table.js';
import './curves.js';
import './parallel.js';
