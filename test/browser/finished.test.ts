// Runs are most of what these tests cost, so they all share one set.
import './finished/runs.js';
import './finished/pages.js';
import './finished/explore.js';
import './finished/failures.js';
import './finished/reports.js';
import './finished/changes.js';
