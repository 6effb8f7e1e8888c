// Gives every file the same index, for .ci/check-windows, which links it into bessie.exe.
#include <stdlib.h>
#include <windows.h>

BOOL WINAPI __wrap_GetFileInformationByHandle(HANDLE file, BY_HANDLE_FILE_INFORMATION *information) {
  typedef BOOL(WINAPI * Call)(HANDLE, BY_HANDLE_FILE_INFORMATION *);
  Call real = (Call)GetProcAddress(GetModuleHandleA("kernel32"), "GetFileInformationByHandle");
  if (!real(file, information)) return FALSE;

  unsigned long long index = _strtoui64(getenv("FILE_INDEX"), NULL, 16);
  // Only its drive's number then tells one file from another.
  if (getenv("A_DRIVE_EACH")) information->dwVolumeSerialNumber = information->nFileIndexLow;
  information->nFileIndexHigh = (DWORD)(index >> 32);
  information->nFileIndexLow = (DWORD)index;
  return TRUE;
}

void *__wrap___imp_GetFileInformationByHandle = __wrap_GetFileInformationByHandle;
