<View>
  <Labels name="labels" toName="video" allowEmpty="true">
    <Label value="cyclist" background="#00b8ff"/>
  </Labels>
  <Video name="video" value="$video" frameRate="25"/>
  <VideoRectangle name="box" toName="video"/>
</View>
