<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gisel</groupId>
    <artifactId>gisel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gisel-checks</artifactId>
  <description>FileCheck, RUN lines, writing CHECK lines and the JUnit test kit.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-gmir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
    </dependency>
    <!-- Only the test kit needs JUnit, and its users bring their own. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
