// Installs and builds whatever is missing or stale, with the packages for the tests.
import { setUp } from './install.js';

setUp({ botOnly: false });
