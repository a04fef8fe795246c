package dev.gisel.api.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts into words why a file could not be read or written. */
public final class FileFaults {
    private FileFaults() {}

    /** Returns the file's name, where it is known, and the cause. */
    public static String describe(IOException e) {
        return (e instanceof FileSystemException fault ? fault.getFile() + ": " : "") + cause(e);
    }

    public static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException fault ? fault.getReason() : e.getMessage());
    }
}
