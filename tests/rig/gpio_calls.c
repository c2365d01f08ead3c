/* Takes the two calls by which libgpiod reaches the kernel. The answers are in gpio_kernel.py. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <string.h>

int (*answer)(int descriptor, unsigned long request, void *argument);

int ioctl(int descriptor, unsigned long request, void *argument) {
    int error = answer(descriptor, request, argument);
    errno = error;
    return error ? -1 : 0;
}

/* libgpiod asks sysfs whether a character device is a GPIO chip, and always has the answer allocated. */
char *realpath(const char *path, char *unused) {
    return strncmp(path, "/sys/dev/char/", 14) ? canonicalize_file_name(path) : strdup("/sys/bus/gpio");
}
