#include "query/checks/unused/conventions.h"

#include "base/patterns.h"
#include "query/checks/tools.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Files that tests read, rather than import. */
static bool is_test_data(const struct node *node) {
    return tools_path_matches(node, LIST("testdata", "test?data", "test*/data", "test*/*/data",
                                         "test*/fixtures", "test*/*/fixtures", "test*/cases",
                                         "test*/samples", "test*/resources"));
}

static bool is_searched(struct frameworks frameworks, const struct node *node) {
    if (frameworks.has_django &&
        tools_path_matches(node, LIST("migrations", "management/commands", "templatetags")))
        return true;
    bool is_tool_file =
        !node->package &&
        tools_path_matches(node,
                           LIST("noxfile.py", "fabfile.py", "dodo.py", "conf.py", "*.conf.py",
                                "locustfile.py", "hatch_build.py", "pdm_build.py", "conanfile.py"));
    return is_tool_file || tools_is_alembic_script(node) || is_test_data(node) ||
           tools_path_matches(node, LIST("hook-*.py"));
}

enum exposure convention_for_file(struct index *index, struct frameworks frameworks,
                                  const struct node *node) {
    if (is_searched(frameworks, node))
        return EXPOSES_MEMBERS;
    if (tools_path_matches(node, LIST("wsgi.py", "asgi.py", "celeryconfig.py")) ||
        (frameworks.has_django &&
         (tools_is_django_settings(index, node) || tools_is_django_part(node))) ||
        (frameworks.has_celery && tools_path_matches(node, LIST("celery.py", "tasks.py"))) ||
        node_imports(node, "airflow"))
        return EXPOSES_VARIABLES;
    bool is_run = node->file->flags & FILE_SCRIPT || node_imports(node, "streamlit") ||
                  tools_path_matches(node, LIST("__main__.py", "conftest.py", "sitecustomize.py",
                                                "usercustomize.py")) ||
                  (!node->package && tools_path_matches(node, LIST("setup.py", "manage.py")));
    return is_run ? EXPOSES_ITSELF : EXPOSES_NOTHING;
}

bool convention_makes_application(const char *name) {
    return patterns_match(LIST("FastAPI", "Flask", "Starlette", "Celery", "Typer", "Quart", "Sanic",
                               "Litestar", "Bottle", "Dash", "Chalice", "Mangum", "Application",
                               "create_app", "make_app", "get_?sgi_application"),
                          name);
}

bool convention_is_module_hook(const char *name) {
    return patterns_match(LIST("pytest_*", "create_app", "make_app", "lambda_handler", "includeme",
                               "*load_ipython_extension", "_jupyter_*", "_load_jupyter_*",
                               "handler40[034]", "handler500", "urlpatterns", "app_name",
                               "default_app_config"),
                          name);
}

/* Libraries call these on objects that have no base to say so: Django on middleware, routers and
 * converters, and Flask-Login, ctypes, importlib, Falcon and servers on theirs. Those with an
 * underscore at each end are enum's, ctypes's and IPython's. */
bool convention_is_member_hook(const char *name) {
    return patterns_match(
        LIST("visit_*", "depart_*", "leave_*", "pytest_*", "_[a-z]*[a-z]_", "process_view",
             "process_exception", "process_template_response", "process_request",
             "process_response", "db_for_read", "db_for_write", "allow_relation", "allow_migrate",
             "to_python", "to_url", "get_absolute_url", "natural_key", "get_by_natural_key",
             "model_post_init", "_asdict", "_replace", "get_id", "is_authenticated", "is_anonymous",
             "from_param", "find_spec", "create_module", "exec_module", "on_get*", "on_post*",
             "on_put*", "on_patch*", "on_delete*", "handle_[A-Z][A-Z]*", "do_[A-Z][A-Z]*"),
        name);
}

bool convention_is_test(const char *name) {
    return patterns_match(LIST("test*", "Test*", "setup", "teardown", "setup_*", "teardown_*",
                               "setUp*", "tearDown*", "runTest", "load_tests", "pytestmark",
                               "collect_ignore*"),
                          name);
}

bool convention_is_dispatched(const char *name) {
    return patterns_match(LIST("do_*", "help_*", "complete_*", "on_*", "handle_*", "clean_*",
                               "validate_*", "resolve_*", "repr_*", "visit[A-Z]*", "*_open",
                               "*_request", "*_response", "http_error_*", "export_*", "test*"),
                          name);
}

/* They only wrap or mark, and give the result back. */
static bool is_inert(const char *target) {
    return patterns_match(
        LIST("builtins.*", "abc.*", "typing.*", "typing_extensions.*", "mypy_extensions.*",
             "dataclasses.*", "enum.*", "contextlib.*", "warnings.*", "reprlib.*", "types.*",
             "functools.[a-z]*", "attr.*", "attrs.*", "pydantic.dataclasses.*", "unittest.*",
             "pydantic.validate_call_decorator.*", "django.contrib.auth.decorators.*",
             "django.contrib.admin.views.decorators.*", "django.views.decorators.*",
             "django.utils.*", "django.db.transaction.*", "django.test.*", "asgiref.sync.*",
             "tenacity.*", "cachetools.*"),
        target);
}

unsigned convention_for_decorator(const char *target, const char *text) {
    if (patterns_match(LIST("*.setter", "*.getter", "*.deleter"), text))
        return 0;
    if (!target)
        return HOLDS_ALL;
    if (cstr_starts_with(target, "pydantic.") && !is_inert(target))
        return HOLDS_DEFINITION;
    /* As in @abc_class.register, and in attrs's @field.validator and @field.default. */
    bool registers = patterns_match(LIST("*.register", "*.validator", "*.default"), target);
    return registers || !is_inert(target) ? HOLDS_ALL : 0;
}

unsigned convention_for_library_base(const char *fullname) {
    if (patterns_match(LIST("pydantic.*", "pydantic_settings.*", "typing_extensions.*",
                            "mypy_extensions.*", "django.forms.*", "msgspec.*"),
                       fullname))
        return 0;
    /* A model stands for a table, but its methods are its own. */
    if (patterns_match(LIST("django.db.models.base.*", "django.db.models.utils.*",
                            "django.contrib.auth.*User*", "sqlalchemy.orm.decl_api.*",
                            "sqlalchemy.inspection.*", "sqlmodel.*"),
                       fullname))
        return HOLDS_DEFINITION | HOLDS_CONTAINER;
    /* A view is named in a route, and is then called by the name of an HTTP method. */
    if (patterns_match(LIST("django.views.*", "rest_framework.*", "flask.views.*", "starlette.*"),
                       fullname))
        return HOLDS_MEMBERS;
    return HOLDS_ALL;
}
