package dev.tieout.dist;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/testservers/"))
          .importPackages("dev.tieout");

  /** Each module's package, and the modules that it may use. */
  private static final Map<String, List<String>> ARROWS =
      Map.of(
          "core", List.of(),
          "localstack", List.of(),
          "engines", List.of("core"),
          "report", List.of("core"),
          "backend", List.of("core"),
          "cli", List.of("core", "engines", "report", "localstack"),
          "planner", List.of("core", "engines", "backend"),
          "worker", List.of("core", "engines", "backend"),
          "audit", List.of("core", "report", "backend"),
          "gateway", List.of("core", "report"));

  @Test
  void arrowsPointInwards() {
    LayeredArchitecture modules =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    for (String module : ARROWS.keySet()) {
      modules = modules.layer(module).definedBy("dev.tieout." + module + "..");
    }
    for (String module : ARROWS.keySet()) {
      String[] allowed = ARROWS.get(module).toArray(String[]::new);
      modules =
          allowed.length == 0
              ? modules.whereLayer(module).mayNotAccessAnyLayer()
              : modules.whereLayer(module).mayOnlyAccessLayers(allowed);
    }
    modules.check(PRODUCT);
  }

  @Test
  void coreKnowsNoDatabaseBrokerOrFramework() {
    noClasses()
        .that()
        .resideInAPackage("dev.tieout.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.sql..",
            "javax.sql..",
            "org.apache.kafka..",
            "io.quarkus..",
            "io.smallrye..",
            "org.eclipse.microprofile..",
            "jakarta..")
        .check(PRODUCT);
  }

  @Test
  void packagesAreNamedForTheDomain() {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..utils..", "..model..", "..impl..", "..dto..")
        .check(PRODUCT);
  }
}
