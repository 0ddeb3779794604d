/* Runs a Windows command line as Explorer would, with no console and no streams. */
#include <windows.h>

int main(int argc, char **argv) {
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    FreeConsole();
    if (argc != 2 || !CreateProcessA(NULL, argv[1], NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                                     &start, &child))
        return 1;
    WaitForSingleObject(child.hProcess, 60000);
    TerminateProcess(child.hProcess, 1);
    return 0;
}
