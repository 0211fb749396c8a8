/* Preloaded into a server, this makes each sync take SYNC_MS longer, as on a slower disk. */

#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
  usleep(SYNC_MS * 1000);
  return syscall(call, file);
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
