package dev.gisel.checks.internal.report;

import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestResult.Status;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as the JUnit XML that CI servers read: a test case for each file. */
public final class JunitReport {
    private static final String SUITE = "gisel.check";
    private static final Pattern NOT_XML = Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");

    private JunitReport() {}

    public static void write(List<TestResult> results, Writer out) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            start(xml, "testsuites");
            long failures =
                    results.stream().filter(each -> each.status().isFailure()).count();
            long skipped =
                    results.stream().filter(each -> each.status().isSkipped()).count();
            start(
                    xml,
                    "testsuite",
                    "name",
                    SUITE,
                    "tests",
                    results.size(),
                    "failures",
                    failures,
                    "errors",
                    0,
                    "skipped",
                    skipped);
            for (TestResult result : results) {
                testCase(xml, result);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.flush();
            out.write('\n');
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void testCase(XMLStreamWriter xml, TestResult result) throws XMLStreamException {
        start(xml, "testcase", "classname", SUITE, "name", result.name());
        if (result.status().isFailure() || result.status().isSkipped()) {
            String message = result.failures().isEmpty()
                    ? (result.status() == Status.PARTIAL ? "PARTIAL: " : "") + TextReport.note(result)
                    : result.failures().get(0).problem().diagnostic().message();
            start(xml, result.status().isFailure() ? "failure" : "skipped", "message", message);
            String note = result.failures().isEmpty() || result.note().isEmpty() ? "" : result.note() + "\n";
            xml.writeCharacters(printable(note + new TextReport(Colors.OFF).failures(result)));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static void start(XMLStreamWriter xml, String element, Object... namesAndValues) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int i = 0; i < namesAndValues.length; i += 2) {
            xml.writeAttribute(namesAndValues[i].toString(), printable(namesAndValues[i + 1].toString()));
        }
    }

    private static String printable(String text) {
        return NOT_XML.matcher(text).replaceAll("\uFFFD");
    }
}
