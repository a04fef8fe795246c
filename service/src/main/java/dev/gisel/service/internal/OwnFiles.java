package dev.gisel.service.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Finds the files that the daemon cannot open for another process: its descriptors, and pipes and devices. */
final class OwnFiles {
    private static final int MOST_LINKS = 8;

    private OwnFiles() {}

    /** Takes each word for a file's name, or the value in it if it is a flag. */
    static boolean areAmong(List<String> words, Console console) {
        for (String word : words) {
            if (isOwn(console.path(word.startsWith("-") ? word.substring(word.indexOf('=') + 1) : word), 0)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOwn(Path file, int links) {
        Path plain = file.normalize();
        if (plain.startsWith("/proc") || (plain.startsWith("/dev") && !plain.startsWith("/dev/shm"))) {
            return !plain.toString().equals("/dev/null");
        }
        try {
            BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return is.isSymbolicLink()
                    ? links == MOST_LINKS || isOwn(file.resolveSibling(Files.readSymbolicLink(file)), links + 1)
                    : is.isOther();
        } catch (IOException noSuchFile) {
            return false;
        }
    }
}
