// The rows of encodings.txt.
#pragma once
#include "llvm/ADT/StringExtras.h"
#include <fstream>
#include <sstream>

using namespace llvm;
using std::string;
using std::to_string;
using Words = std::vector<string>;

struct Field {
  string Name;
  unsigned Low, Width;

  uint64_t mask() const { return ((1ull << Width) - 1) << Low; }
  unsigned of(uint64_t Word) const { return (Word & mask()) >> Low; }
  uint64_t with(uint64_t Word, uint64_t Value) const { return (Word & ~mask()) | (Value << Low & mask()); }
};

struct Encoding {
  string Name, Prefix;
  unsigned First, Last, Size;
  std::vector<Field> Fields; // The opcode comes first.

  const Field &field(StringRef Name) const { return *find_if(Fields, [&](auto &F) { return F.Name == Name; }); }
  Field prefix() const { return {"", unsigned(32 - Prefix.size()), unsigned(Prefix.size())}; }
  uint64_t cut(uint64_t Word) const { return Size == 4 ? uint32_t(Word) : Word; }

  string bitName(unsigned Bit) const {
    for (auto &F : Fields)
      if (F.mask() >> Bit & 1)
        return F.Name + "." + to_string(Bit - F.Low);
    abort();
  }
};

static std::vector<Encoding> Encodings;

static void readEncodings(const char *Path) {
  std::ifstream In(Path);
  for (string Line; std::getline(In, Line);) {
    std::istringstream Row(Line);
    Encoding E;
    if (!(Row >> E.Name >> E.First >> E.Last >> E.Size >> E.Prefix))
      continue;
    for (string Text; Row >> Text;) {
      auto [Name, Range] = StringRef(Text).split('=');
      unsigned Low = std::stoi(Range.str()), High = std::stoi(Range.split('-').second.str());
      E.Fields.push_back({Name.str(), Low, High - Low + 1});
    }
    Encodings.push_back(E);
  }
}

static const Encoding *encodingOf(uint64_t Word, unsigned Generation) {
  for (auto &E : Encodings)
    if (E.First <= Generation && Generation <= E.Last && E.prefix().of(Word) == std::stoul(E.Prefix, nullptr, 2))
      return &E;
  return nullptr;
}
