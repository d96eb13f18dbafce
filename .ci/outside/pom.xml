<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>outside</artifactId>
  <version>1</version>
  <description>A user's project, which knows cop4j only as installed artifacts.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.cop4j</groupId>
        <artifactId>cop-bom</artifactId>
        <version>${cop4j.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.cop4j</groupId>
      <artifactId>cop-network</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cop4j</groupId>
      <artifactId>cop-matrix</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cop4j</groupId>
      <artifactId>cop-linear</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cop4j</groupId>
      <artifactId>cop-psu</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cop4j</groupId>
      <artifactId>cop-join</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cop4j</groupId>
      <artifactId>cop-pq</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
