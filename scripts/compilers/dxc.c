// dxc.exe FILE...: compiles each HLSL file as Firefox does on Windows, and prints a line for each that is refused.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

// The few members of DXC's COM interfaces that are needed, in their places.
typedef struct { const void* text; size_t size; UINT encoding; } Source;
typedef struct Blob { struct { void* unknown[3]; char* (*GetBufferPointer)(struct Blob*); }* methods; } Blob;
typedef struct Result {
  struct {
    void* unknown[2];
    ULONG (*Release)(struct Result*);
    HRESULT (*GetStatus)(struct Result*, HRESULT*);
    void* GetResult;
    HRESULT (*GetErrorBuffer)(struct Result*, Blob**);
  }* methods;
} Result;
typedef struct Compiler {
  struct {
    void* unknown[3];
    HRESULT (*Compile)(struct Compiler*, const Source*, LPCWSTR*, UINT32, void*, const GUID*, Result**);
  }* methods;
} Compiler;

static const GUID CLSID_DxcCompiler = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID IID_IDxcCompiler3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID IID_IDxcOperationResult = {0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

static Source read_source(const char* path) {
  FILE* file = fopen(path, "rb");
  if (!file) exit(2);
  fseek(file, 0, SEEK_END);
  size_t size = ftell(file);
  rewind(file);
  void* text = malloc(size);
  Source source = {text, fread(text, 1, size, file), CP_UTF8};
  fclose(file);
  return source;
}

int main(int count, char** arguments) {
  LPCWSTR options[] = {L"-E", L"main", L"-T", L"cs_6_0", L"-HV", L"2018", L"-no-warnings"};
  HRESULT (*create)(const GUID*, const GUID*, Compiler**) =
    (void*)GetProcAddress(LoadLibraryA(".\\dxcompiler.dll"), "DxcCreateInstance");
  Compiler* compiler;
  if (!create || FAILED(create(&CLSID_DxcCompiler, &IID_IDxcCompiler3, &compiler))) return 2;

  for (int index = 1; index < count; index++) {
    Source source = read_source(arguments[index]);
    Result* result;
    HRESULT status;
    compiler->methods->Compile(compiler, &source, options, ARRAYSIZE(options), NULL, &IID_IDxcOperationResult, &result);
    result->methods->GetStatus(result, &status);
    if (FAILED(status)) {
      Blob* errors;
      result->methods->GetErrorBuffer(result, &errors);
      printf("REFUSED %s: %.300s\n", arguments[index], errors->methods->GetBufferPointer(errors));
    }
    result->methods->Release(result);
    free((void*)source.text);
  }
  return 0;
}
