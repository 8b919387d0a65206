import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Calls the API at its argument with Java's defaults, and prints each answer on a line. */
public class Client {
    public static void main(String[] arguments) throws Exception {
        var client = HttpClient.newHttpClient();
        var guests = URI.create(arguments[0] + "/guests");
        var body = "{\"name\":\"Java\"}".getBytes();
        for (var request : new HttpRequest.Builder[] {
                 HttpRequest.newBuilder(guests).POST(BodyPublishers.ofByteArray(body)),
                 HttpRequest.newBuilder(guests).POST(
                     BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))),
                 HttpRequest.newBuilder(guests).expectContinue(true).POST(
                     BodyPublishers.ofByteArray(body)),
                 HttpRequest.newBuilder(URI.create(arguments[0] + "/me")),
             }) {
            System.out.println(client.send(request.build(), BodyHandlers.ofString()).body());
        }

        var answer = new CompletableFuture<String>();
        var listener = new WebSocket.Listener() {
            public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                answer.complete(text.toString());
                return null;
            }
        };
        var address = URI.create(arguments[0].replace("http", "ws") + "/ws");
        var socket = client.newWebSocketBuilder().subprotocols("chat").buildAsync(address, listener);
        socket.get().sendText("{\"op\":\"ping\"}", true);
        System.out.println(answer.get());
    }
}
