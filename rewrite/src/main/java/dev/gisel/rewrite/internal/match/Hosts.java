package dev.gisel.rewrite.internal.match;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Loads the hosts when a rule first needs one. */
final class Hosts {
    static final List<Host> ALL = new ArrayList<>();

    static {
        for (Host host : ServiceLoader.load(Host.class, Host.class.getClassLoader())) {
            ALL.add(host);
        }
    }

    private Hosts() {}
}
