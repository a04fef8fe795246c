package dev.gisel.rewrite.internal.match;

import java.util.List;
import java.util.ServiceLoader;

/** Loads the hosts when a rule first needs one. */
final class Hosts {
    static final List<Host> ALL = ServiceLoader.load(Host.class, Host.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private Hosts() {}
}
