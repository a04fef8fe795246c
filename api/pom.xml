<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gisel</groupId>
    <artifactId>gisel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gisel-api</artifactId>
  <description>The Java facade and the table of passes.</description>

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
      <artifactId>gisel-combiner</artifactId>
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
      <artifactId>gisel-waves</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.vavr</groupId>
      <artifactId>vavr</artifactId>
    </dependency>
  </dependencies>
</project>
