package dev.gisel.test;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium. */
final class Chromium extends Browser {
    /** The name of the lock that a test of the page holds. */
    static final String LOCK = "browser";

    /** Gives all tests the same service and the same Chromium, which are closed after the last. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            Class<?> type = parameter.getParameter().getType();
            return type == Chromium.class || type == Service.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.create(Shared.class));
            Service service = store.getOrComputeIfAbsent(Service.class, unused -> serve(), Service.class);
            if (parameter.getParameter().getType() == Service.class) {
                return service;
            }
            Chromium chromium = store.getOrComputeIfAbsent(Chromium.class, unused -> start(service), Chromium.class);
            chromium.resize(1600, 900);
            return chromium;
        }

        /** No test is about the service's time, which a loaded machine would run into. */
        private static Service serve() {
            try {
                return new Service("-XX:TieredStopAtLevel=1", "--max-time", "120000");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final ChromeDriver chrome;

    private Chromium(ChromeDriver chrome, Service service) {
        super(chrome, service);
        this.chrome = chrome;
    }

    /** Skips a test, or in CI fails it, where the browser is missing. */
    static void require() {
        Llvm.locate("chromium");
        Llvm.locate("chromedriver");
    }

    private static Chromium start(Service service) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Llvm.locate("chromium").toFile())
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--force-prefers-reduced-motion");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        Path driver = Llvm.locate("chromedriver");
        return new Chromium(
                new ChromeDriver(
                        new ChromeDriverService.Builder()
                                .usingDriverExecutable(driver.toFile())
                                .build(),
                        options),
                service);
    }

    void resize(int width, int height) {
        chrome.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }
}
