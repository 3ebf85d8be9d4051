import './report.js';
import './refresh.js';
import './controls.js';
import './copy.js';
