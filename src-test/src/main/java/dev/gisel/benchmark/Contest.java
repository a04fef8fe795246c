package dev.gisel.benchmark;

import java.nio.file.Path;
import java.util.List;

/**
 * One job, as each side does it.
 *
 * @param folder where both run
 * @param gisel the launcher's arguments
 * @param llvm a whole command line
 */
record Contest(Path folder, List<String> gisel, List<String> llvm) {}
