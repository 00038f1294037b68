// Two things of Windows 10 that Go's runtime needs and Wine 8 lacks. Built as bcryptprimitives.dll,
// which every Go program loads first, this supplies them to an unchanged program.
#include <winsock2.h>
#include <windows.h>
#include <ntsecapi.h>
#include <string.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }

// Go turns off a kind of error report on every UDP socket, and gives up if it cannot.
static int WSAAPI lenient_ioctl(SOCKET s, DWORD code, void *in, DWORD in_size, void *out, DWORD out_size, DWORD *returned,
                                WSAOVERLAPPED *overlapped, LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
	const DWORD udp_netreset = 0x9800000F;
	return code == udp_netreset ? 0 : WSAIoctl(s, code, in, in_size, out, out_size, returned, overlapped, done);
}

static FARPROC WINAPI find(HMODULE module, const char *name) {
	return !IS_INTRESOURCE(name) && strcmp(name, "WSAIoctl") == 0 ? (FARPROC)lenient_ioctl : GetProcAddress(module, name);
}

// The program looks its system calls up by name, so its import of GetProcAddress is pointed at find.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
	char *program = (char *)GetModuleHandleA(NULL);
	IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(program + ((IMAGE_DOS_HEADER *)program)->e_lfanew);
	IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
	void **imports = (void **)(program + table.VirtualAddress), *real = GetProcAddress(GetModuleHandleA("kernel32"), "GetProcAddress");
	DWORD protection;
	VirtualProtect(imports, table.Size, PAGE_READWRITE, &protection);
	for (DWORD i = 0; i < table.Size / sizeof *imports; i++) {
		if (imports[i] == real) imports[i] = find;
	}
	return TRUE;
}
