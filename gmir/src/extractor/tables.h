// What extract.cpp lends to the files that write further tables.
#pragma once
#include "library.h"
#include <map>

using Table = std::map<std::string, std::string>;

// Every register is a range of bits in a register file; vcc, exec and their like are files of their own.
struct Span {
  std::string File;
  unsigned Offset, Size;
  bool Numbered;
};

std::string list(const Words &Items);
std::string runs(const std::vector<unsigned> &Members, const std::vector<Span> &Spans);
std::string subclasses(unsigned Id, const std::vector<RegisterClass> &Classes);
std::string traitWords(uint64_t Bits);
Subtarget subtarget(std::string Triple, std::string Cpu, std::string Features = "");
void write(const std::string &Folder, const std::string &Name, const Table &All);

// Only the oldest release's extractor is linked with r600.cpp.
[[gnu::weak]] void writeR600();
