/* Preloaded into a server, makes syncs fail for as long as the file $GRIDHALL_TEST_FAULT exists. */
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int fdatasync(int file)
{
    const char *fault = getenv("GRIDHALL_TEST_FAULT");
    if (!fault || access(fault, F_OK) != 0)
        return (int)syscall(SYS_fdatasync, file);
    errno = EIO;
    return -1;
}

int fsync(int file)
{
    return fdatasync(file);
}
