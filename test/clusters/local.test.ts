import { backendContract } from './contract/backend.js';
import { useClusterLab } from './support/cluster-lab.js';
import { local } from './support/clusters.js';

backendContract(useClusterLab(local));
