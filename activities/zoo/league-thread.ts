import { choosePairs } from '../../domain/zoo/choose.js';
import { rate } from '../../domain/zoo/rate.js';
import { serve } from '../thread.js';

export const tasks = serve({ rate, choosePairs });
