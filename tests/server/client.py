"""A user without a browser: it speaks Streamlit's own protocol, so that hundreds fit on one machine."""

import http.client
import time
from contextlib import ExitStack

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

_TIMEOUT = 120


class Client:
    """After each change, `text` is the page's words and `size` its bytes. `errors` has every error so far."""

    def __init__(self, url: str, page: str, query: str = "") -> None:
        self.host, self.page, self.query = url.removeprefix("http://"), page, query
        self._open = ExitStack()
        self.socket = self._open.enter_context(
            connect(f"ws://{self.host}/_stcore/stream", max_size=None, proxy=None, ping_interval=None)
        )
        self.widgets: dict[str, str] = {}
        # By their words, the tabs and the buttons in rows that the last run drew.
        self.options: dict[str, WidgetState] = {}
        self._downloads: dict[str, str] = {}
        self._cached: set[str] = set()
        self.errors: list[str] = []
        self.session = self.text = ""
        self._rerun()

    def type(self, matrix: str) -> float:
        """The seconds until the page has been drawn again."""
        return self._rerun(WidgetState(id=self.widgets["text_area"], string_value=matrix))

    def click(self, words: str) -> float:
        """As `type`, for one of `options`."""
        return self._rerun(self.options[words])

    def type_and_click_at_once(self, matrix: str, pause: float) -> float:
        """As `type`, with a second run asked for `pause` seconds into the first."""
        change = WidgetState(id=self.widgets["text_area"], string_value=matrix)
        self._ask(change)
        time.sleep(pause)
        return self._rerun(change)

    def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        self.socket.send(request.SerializeToString())
        while not (answer := self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        self._put(urls.upload_url, name, content)
        state = WidgetState(id=self.widgets["file_uploader"])
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        return self._rerun(state)

    def download_path(self, label: str) -> str:
        """Where in the app a download button's file is, once the server has made it."""
        request = BackMsg()
        request.backend_operation_request.session_id = self.session
        request.backend_operation_request.deferred_file.file_id = self._downloads[label]
        self.socket.send(request.SerializeToString())
        while not (answer := self._receive()).HasField("backend_operation_response"):
            pass
        return answer.backend_operation_response.deferred_file.url

    def leave(self) -> None:
        self._open.close()

    def _put(self, path: str, name: str, content: bytes) -> None:
        web = http.client.HTTPConnection(self.host, timeout=_TIMEOUT)
        web.request("GET", "/_stcore/health")
        with web.getresponse() as health:
            cookie = health.headers["Set-Cookie"].partition(";")[0]
            health.read()
        head = f'--cut-here\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        headers = {"Cookie": cookie, "X-Xsrftoken": cookie.partition("=")[2]}
        headers["Content-Type"] = "multipart/form-data; boundary=cut-here"
        web.request("PUT", path, [head.encode(), content, b"\r\n--cut-here--\r\n"], headers)
        assert (status := web.getresponse().status) == 204, status
        web.close()

    def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(self.socket.recv(_TIMEOUT, decode=False))

    def _ask(self, *changes: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        request.rerun_script.widget_states.widgets.extend(changes)
        request.rerun_script.cached_message_hashes.extend(self._cached)
        self.socket.send(request.SerializeToString())

    def _rerun(self, *changes: WidgetState) -> float:
        start, self.text, self.size, self.options, tabs = time.perf_counter(), "", 0, {}, ""
        self._ask(*changes)
        while not (message := self._receive()).HasField("script_finished"):
            self.session = self.session or message.new_session.initialize.session_id
            self.size += message.ByteSize()
            if message.metadata.cacheable:
                self._cached.add(message.hash)
            element, block = message.delta.new_element, message.delta.add_block
            kind = element.WhichOneof("type")
            if kind in ("text_area", "file_uploader"):
                is_sidebar = message.metadata.delta_path[0] == 1
                self.widgets |= {kind: getattr(element, kind).id} if is_sidebar else {}
            elif block.HasField("tab_container"):
                tabs = block.tab_container.id
            elif block.HasField("tab"):
                self.options[block.tab.label] = WidgetState(id=tabs, string_value=block.tab.label)
            elif kind == "button_group":
                for option in element.button_group.options:
                    chosen = {"data": [option.content]}
                    self.options[option.content] = WidgetState(
                        id=element.button_group.id, string_array_value=chosen
                    )
            elif kind == "download_button":
                self._downloads[element.download_button.label] = element.download_button.deferred_file_id
            elif kind == "html":
                self.text += element.html.body
            elif kind == "exception" or (kind == "alert" and element.alert.format == element.alert.ERROR):
                self.errors.append(str(element))
        return time.perf_counter() - start
