<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gisel</groupId>
    <artifactId>gisel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gisel-service</artifactId>
  <description>The command line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gisel</groupId>
      <artifactId>gisel-gmir</artifactId>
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
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/gisel.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <!-- Signed classes load slowly and cannot enter the class-data archive. -->
                  <excludes>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>**/module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.gisel.service.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Title>gisel</Implementation-Title>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
