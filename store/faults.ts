import { messageOf } from '../domain/errors.js';
import { errorCode } from './files.js';

const remedies: Record<string, (path: string) => string> = {
  ENOSPC: (path) => `The disk that holds ${path} is full. Free some space; nothing has been lost.`,
  EDQUOT: (path) => `Your quota on the disk that holds ${path} is used up. Free some space; nothing has been lost.`,
  EACCES: (path) => `Permission denied for ${path}. Change its permissions, or use a folder of your own.`,
  EPERM: (path) => `Permission denied for ${path}. Change its permissions, or use a folder of your own.`,
  EROFS: (path) => `${path} is on a read-only file system. Use a folder that you can write to.`,
  ENOTDIR: (path) => `${path} lies under a file where a folder should be. Move that file, or use another path.`,
  EEXIST: (path) => `${path} is a file where a folder should be. Move that file, or use another path.`,
  EISDIR: (path) => `${path} is a folder where a file should be. Name a file.`,
  ENOENT: (path) => `${path} does not exist. Check the path.`,
};

/** One line for any error, with the remedy if it is a fault of the file system. */
export function explainFault(error: unknown): string {
  const { path = 'the run folder', syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (syscall === 'link' && ['EPERM', 'ENOTSUP', 'ENOSYS'].includes(errorCode(error) ?? ''))
    return `${path} is on a file system without hard links, which Longhaul needs. Use a folder on another.`;
  return remedies[errorCode(error) ?? '']?.(path) ?? messageOf(error);
}
