<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gisel</groupId>
    <artifactId>gisel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gisel-src-test</artifactId>
  <description>Tests across modules, tests against LLVM's tools, and benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-gmir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-rewrite</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-legalizer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-regbank</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-selector</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-checks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-semantics</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
